package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/rating"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// ProblemSummary is a problem in a list.
type ProblemSummary struct {
	Slug          string             `json:"slug"`
	Title         string             `json:"title"`
	Kind          problem.Kind       `json:"kind" enum:"classic,puzzle"`
	Version       int                `json:"version"`
	Weight        int                `json:"weight" doc:"Points per star."`
	TimeLimitMS   int64              `json:"time_limit_ms" doc:"CPU time per test, or per call of a puzzle."`
	TimeFactors   map[string]float64 `json:"time_factors,omitempty" doc:"Multiplies the time limit, by language."`
	MemoryLimitKB int64              `json:"memory_limit_kb"`
	OutputLimitKB int64              `json:"output_limit_kb"`
	SourceLimitKB int64              `json:"source_limit_kb"`
	Visibility    string             `json:"visibility" enum:"draft,private,public"`
	Interactive   bool               `json:"interactive"`
	Scored        bool               `json:"scored"`
	MaxScore      unit.Score         `json:"max_score" doc:"0 if there is no bound."`
	Rating        int                `json:"rating" doc:"The caller's best stars, or 0."`
}

// Problem is a problem with its statement.
type Problem struct {
	ProblemSummary
	Statement   string                `json:"statement" doc:"As its setter wrote it."`
	Document    Document              `json:"document"`
	Attachments []string              `json:"attachments,omitempty" doc:"Paths beneath the API."`
	Languages   []string              `json:"languages,omitempty" doc:"If the package takes only some."`
	Contest     string                `json:"contest,omitempty" doc:"The contest that it is read through."`
	Samples     []problem.Sample      `json:"samples" nullable:"false"`
	Pars        map[string]rating.Par `json:"pars" doc:"By language."`
	Starters    map[string]string     `json:"starters" doc:"Source to begin with, by syntax."`
	Puzzle      *Puzzle               `json:"puzzle,omitempty"`
	Stress      bool                  `json:"stress" doc:"Whether a failing submission can be given a small failing input."`
}

type problemPath struct {
	Slug    string `path:"slug"`
	Contest string `query:"contest" doc:"Reads it at that contest's version and limits."`
}

// Document is a statement or a write-up in the reader's language.
type Document struct {
	Format problem.Format `json:"format,omitempty" enum:"md,tex,pdf"`
	Text   string         `json:"-"`
	HTML   string         `json:"html" doc:"Sanitised. Maths is TeX in spans of the class math."`
	PDF    string         `json:"pdf,omitempty"`
}

func newDocument(locale i18n.Locale, d problem.Documents, base string) Document {
	_, doc := i18n.Pick(locale, d.ByLanguage)
	out := Document{Format: doc.Format, Text: doc.Text, HTML: statement.Render(doc, d.Files, prefix+base)}
	if doc.PDF != "" {
		out.PDF = prefix + base + doc.PDF
	}
	return out
}

func newProblemAnswer(locale i18n.Locale, p app.Problem) *answer[Problem] {
	c := p.Content
	out := Problem{
		ProblemSummary: summarize(locale, p.Problem), Document: newDocument(locale, c.Statement, p.FilesPath()), Languages: c.Languages, Contest: p.ContestSlug(),
		Samples: c.Samples, Pars: p.Pars(), Puzzle: newPuzzle(locale, c.Puzzle), Stress: c.Stress, Starters: p.Starters(),
	}
	for _, name := range c.Attachments {
		out.Attachments = append(out.Attachments, p.FilesPath()+"attachments/"+name)
	}
	out.Statement = out.Document.Text
	return &answer[Problem]{out}
}

// Language is a language that submissions may use.
type Language struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	Flags     string `json:"flags"`
	Extension string `json:"extension"`
	Syntax    string `json:"syntax" doc:"The built-in language that it is written as, for pars and starters."`
	Puzzles   bool   `json:"puzzles" doc:"Whether puzzles can be played in it."`
	Online    bool   `json:"online" doc:"If false, submissions wait for a worker."`
}

// Standing is a row of the leaderboard.
type Standing struct {
	Rank   int    `json:"rank"`
	User   string `json:"user"`
	Points int64  `json:"points"`
	Solved int    `json:"solved"`
	Stars  int    `json:"stars"`
}

func summarize(locale i18n.Locale, p store.Problem) ProblemSummary {
	limits := p.Content.Limits
	return ProblemSummary{
		Slug: p.Slug, Title: app.Title(locale, p.Content.Titles, p.Slug), Kind: p.Content.Kind, Version: p.Version,
		Visibility: p.Visibility(), Interactive: p.Content.Interactive, Scored: p.Content.Scored, MaxScore: p.Content.MaxScore,
		Weight: p.Content.Weight, Rating: p.Stars, TimeLimitMS: limits.Time.Milliseconds(), TimeFactors: limits.TimeFactors,
		MemoryLimitKB: int64(limits.Memory / unit.KiB), OutputLimitKB: int64(limits.Output / unit.KiB), SourceLimitKB: int64(limits.Source / unit.KiB),
	}
}

func (s server) registerProblems() {
	route(s, get("/problems", "list-problems"),
		func(r request, in *struct {
			PageQuery
			Own    bool         `query:"own" doc:"Lists those that you set or test, drafts too; for an admin, all. It takes no filter."`
			Search string       `query:"search" maxLength:"200" doc:"In slugs and titles."`
			Kind   problem.Kind `query:"kind" enum:"classic,puzzle"`
			Solved string       `query:"solved" enum:"true,false" doc:"By you."`
		},
		) (*answer[List[ProblemSummary]], error) {
			summary := func(p store.Problem) ProblemSummary { return summarize(locale(r.Context), p) }
			if in.Own {
				page, err := s.app.Problems(r.ctx, r.caller, true, in.request())
				return list(page, summary), err
			}
			page, err := s.app.PracticeProblems(r.ctx, r.caller, store.ProblemFilter{Search: in.Search, Kind: in.Kind, Solved: httpx.Choice(in.Solved)}, in.request())
			return list(page, summary), err
		})
	route(s, get("/problems/{slug}", "get-problem"),
		func(r request, in *problemPath) (*answer[Problem], error) {
			p, err := s.app.Problem(r.ctx, r.caller, in.Slug, in.Contest)
			return newProblemAnswer(locale(r.Context), p), err
		})
	route(s, guarded(get("/problems/{slug}/solution", "get-write-up")),
		func(r request, in *SlugPath) (*answer[Document], error) {
			p, err := s.app.WriteUp(r.ctx, r.caller, in.Slug)
			return &answer[Document]{newDocument(locale(r.Context), p.Content.WriteUp, "/problems/"+p.Slug+"/solution/")}, err
		})
	route(s, guarded(send(http.MethodPost, "/problems/{slug}/give-up", "give-up", http.StatusNoContent)),
		func(r request, in *SlugPath) (*struct{}, error) { return nil, s.app.GiveUp(r.ctx, r.caller, in.Slug) })
	// A file's name may have slashes, which OpenAPI cannot describe.
	hidden := func(op huma.Operation) huma.Operation { op.Hidden = true; return op }
	file(s, hidden(get("/problems/{slug}/versions/{n}/files/*name", "get-statement-file")), func(r request, in *VersionPath) (app.Download, error) {
		return s.app.StatementFile(r.ctx, r.caller, in.Slug, in.Number, r.Param("name")[1:])
	})
	file(s, hidden(get("/problems/{slug}/solution/*name", "get-write-up-file")), func(r request, in *SlugPath) (app.Download, error) {
		return s.app.WriteUpFile(r.ctx, r.caller, in.Slug, r.Param("name")[1:])
	})
	route(s, get("/languages", "list-languages"),
		func(r request, _ *struct{}) (*answer[List[Language]], error) {
			languages, err := s.app.Languages(r.ctx)
			return list(app.Page[store.Language]{Items: languages}, func(l store.Language) Language {
				return Language{l.ID, l.Name, l.Version, l.Flags, l.Extension, l.Syntax, l.Puzzles, l.Online}
			}), err
		})
	route(s, get("/leaderboard", "get-leaderboard"),
		func(r request, in *PageQuery) (*answer[List[Standing]], error) {
			page, err := s.app.Leaderboard(r.ctx, in.request())
			return list(page, func(s contest.Standing) Standing { return Standing{s.Rank, s.User, s.Points, s.Solved, s.Stars} }), err
		})
}
