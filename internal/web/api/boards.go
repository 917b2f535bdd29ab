package api

import (
	"quarry/internal/app"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
)

// Line is a row of a contest's board.
type Line struct {
	Rank          int           `json:"rank" doc:"Unofficial entrants come last, and are ranked among themselves."`
	User          string        `json:"user"`
	Name          string        `json:"name,omitempty"`
	School        string        `json:"school,omitempty"`
	StudentNumber string        `json:"student_number,omitempty" doc:"For admins."`
	Official      bool          `json:"official"`
	Points        unit.Score    `json:"points" doc:"In icpc, the number solved."`
	Solved        int           `json:"solved"`
	Penalty       int           `json:"penalty" doc:"In minutes; 0 outside icpc."`
	Qualified     bool          `json:"qualified"`
	Problems      []ProblemCell `json:"problems" nullable:"false"`
}

// ProblemCell is how an entrant stands on a problem.
type ProblemCell struct {
	Slug string `json:"slug"`
	contest.Cell
}

// Board is a page of one.
type Board struct {
	List[Line]
	Total  int   `json:"total"`
	Frozen bool  `json:"frozen"`
	Own    *Line `json:"own,omitempty"`
}

// Reveal is a moment in the unfreezing of a board.
type Reveal struct {
	Items []Line `json:"items" nullable:"false" doc:"The rows around the one that is next."`
	Done  bool   `json:"done"`
}

func lineIn(c app.Contest) func(contest.Line) Line {
	return func(l contest.Line) Line {
		out := Line{l.Rank, l.User, l.Name, l.School, l.StudentNumber, l.Official, l.Points, l.Solved, l.Penalty, l.Qualifies, []ProblemCell{}}
		for i, cell := range l.Cells {
			out.Problems = append(out.Problems, ProblemCell{c.Problems[i].Slug, cell})
		}
		return out
	}
}

// BoardPath is an input, or is embedded in one.
type BoardPath struct {
	SlugPath
	Public bool `query:"public" doc:"Gives an admin the board that everyone else sees."`
}

func (s server) registerBoards() {
	route(s, get("/contests/{slug}/leaderboard", "get-board"),
		func(r request, in *struct {
			BoardPath
			SearchQuery
			School string `query:"school"`
		},
		) (*answer[Board], error) {
			c, err := s.app.Contest(r.ctx, r.caller, in.Slug)
			if err != nil {
				return nil, err
			}
			b, err := s.app.Board(r.ctx, r.caller, c, app.BoardRequest{PageRequest: in.request(), Filter: contest.Filter{School: in.School, Search: in.Search}, AsPublic: in.Public})
			out := Board{List: list(b.Page, lineIn(c)).Body, Total: b.Total, Frozen: b.Frozen}
			if b.Own != nil {
				out.Own = new(lineIn(c)(*b.Own))
			}
			return &answer[Board]{out}, err
		})
	for _, ext := range []string{"csv", "xlsx"} {
		file(s, get("/contests/{slug}/leaderboard."+ext, "export-board-"+ext),
			func(r request, in *BoardPath) (app.Download, error) {
				return s.app.ExportBoard(r.ctx, r.caller, in.Slug, ext, in.Public)
			})
		file(s, guarded(get("/contests/{slug}/qualifiers."+ext, "export-qualifiers-"+ext)),
			func(r request, in *struct {
				SlugPath
				With []string `query:"with" maxItems:"50" doc:"More rounds."`
			},
			) (app.Download, error) {
				return s.app.ExportQualifiers(r.ctx, r.caller, append([]string{in.Slug}, in.With...), ext)
			})
	}
	file(s, guarded(get("/contests/{slug}/sources.zip", "export-sources")),
		func(r request, in *SlugPath) (app.Download, error) { return s.app.Sources(r.ctx, r.caller, in.Slug) })
	route(s, guarded(get("/contests/{slug}/statistics", "get-statistics")),
		func(r request, in *SlugPath) (*answer[app.Statistics], error) {
			statistics, err := s.app.Statistics(r.ctx, r.caller, in.Slug)
			return &answer[app.Statistics]{statistics}, err
		})
	route(s, guarded(get("/contests/{slug}/reveal", "reveal")),
		func(r request, in *struct {
			SlugPath
			Step int `query:"step" minimum:"0"`
			Top  int `query:"top" minimum:"1" default:"50" doc:"Rows below these take no step."`
		},
		) (*answer[Reveal], error) {
			c, err := s.app.Contest(r.ctx, r.caller, in.Slug)
			if err != nil {
				return nil, err
			}
			moment, err := s.app.Reveal(r.ctx, r.caller, c, in.Top, in.Step)
			return &answer[Reveal]{Reveal{list(app.Page[contest.Line]{Items: moment.Lines}, lineIn(c)).Body.Items, moment.Done}}, err
		})
}
