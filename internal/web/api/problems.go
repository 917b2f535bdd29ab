package api

import (
	"quarry/internal/app"
	"quarry/internal/contest"
	"quarry/internal/i18n"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/store"
	"quarry/internal/unit"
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
	Rating        int                `json:"rating" doc:"The caller's best stars, or 0."`
}

// Problem is a problem with its statement.
type Problem struct {
	ProblemSummary
	Statement string                `json:"statement" doc:"Markdown."`
	Samples   []problem.Sample      `json:"samples" nullable:"false"`
	Pars      map[string]rating.Par `json:"pars" doc:"By language."`
	Puzzle    *Puzzle               `json:"puzzle,omitempty"`
	Stress    bool                  `json:"stress" doc:"Whether a failing submission can be given a small failing input."`
}

type problemPath struct {
	Slug string `path:"slug"`
}

// Language is a language that submissions may use.
type Language struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	Flags     string `json:"flags"`
	Extension string `json:"extension"`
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
		Weight: p.Content.Weight, Rating: p.Stars, TimeLimitMS: limits.Time.Milliseconds(), TimeFactors: limits.TimeFactors,
		MemoryLimitKB: int64(limits.Memory / unit.KiB), OutputLimitKB: int64(limits.Output / unit.KiB), SourceLimitKB: int64(limits.Source / unit.KiB),
	}
}

func (s server) registerProblems() {
	route(s, get("/problems", "list-problems", "List the problems"),
		func(r request, in *pageQuery) (*answer[List[ProblemSummary]], error) {
			page, err := s.app.Problems(r.ctx, r.caller, in.request())
			return list(page, func(p store.Problem) ProblemSummary { return summarize(locale(r.Context), p) }), err
		})
	route(s, get("/problems/{slug}", "get-problem", "Read a problem"),
		func(r request, in *problemPath) (*answer[Problem], error) {
			p, err := s.app.Problem(r.ctx, r.caller, in.Slug)
			_, statement := locale(r.Context).Pick(p.Content.Statements)
			return &answer[Problem]{Problem{
				summarize(locale(r.Context), p), statement, p.Content.Samples, p.Content.Pars, newPuzzle(locale(r.Context), p.Content.Puzzle), p.Content.Stress,
			}}, err
		})
	route(s, get("/languages", "list-languages", "List the languages, with their versions and flags"),
		func(r request, _ *struct{}) (*answer[List[Language]], error) {
			languages, err := s.app.Languages(r.ctx)
			return list(app.Page[store.Language]{Items: languages}, func(l store.Language) Language {
				return Language{l.ID, l.Name, l.Version, l.Flags, l.Extension, l.Puzzles, l.Online}
			}), err
		})
	route(s, get("/leaderboard", "get-leaderboard", "Read the practice leaderboard"),
		func(r request, in *pageQuery) (*answer[List[Standing]], error) {
			page, err := s.app.Leaderboard(r.ctx, in.request())
			return list(page, func(s contest.Standing) Standing { return Standing{s.Rank, s.User, s.Points, s.Solved, s.Stars} }), err
		})
}
