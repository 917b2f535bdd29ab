package client

import (
	"context"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
)

// Standing is a row of the practice board.
type Standing struct {
	Rank   int    `json:"rank"`
	User   string `json:"user"`
	Points int64  `json:"points"`
	Solved int    `json:"solved"`
	Stars  int    `json:"stars"`
}

// Leaderboard is the top of the practice board.
type Leaderboard struct {
	Items []Standing `json:"items"`
	Own   *Standing  `json:"own,omitempty"`
}

// Leaderboard reads the first rows, or with 0 all, and a user's own wherever it is. The user may be "".
func (c *Client) Leaderboard(ctx context.Context, top int, user string) (board Leaderboard, err error) {
	if board.Items, err = list[Standing](ctx, c, "/leaderboard", top); err != nil || user == "" {
		return board, err
	}
	own, err := get[Standing](ctx, c, at("users", user))
	if own.Rank > 0 {
		board.Own = &own
	}
	return board, err
}

// Line is a row of a contest's board.
type Line struct {
	Rank      int        `json:"rank"`
	User      string     `json:"user"`
	Name      string     `json:"name,omitempty"`
	School    string     `json:"school,omitempty"`
	Official  bool       `json:"official"`
	Points    unit.Score `json:"points"`
	Solved    int        `json:"solved"`
	Penalty   int        `json:"penalty"`
	Qualified bool       `json:"qualified"`
	Problems  []Cell     `json:"problems"`
}

// Cell is how an entrant stands on a problem.
type Cell struct {
	Slug string `json:"slug"`
	contest.Cell
}

// Board is the top of a contest's.
type Board struct {
	Items  []Line `json:"items"`
	Total  int    `json:"total"`
	Frozen bool   `json:"frozen"`
	Own    *Line  `json:"own,omitempty"`
}

// Board reads the first rows, or with 0 all, and the caller's own wherever it is.
func (c *Client) Board(ctx context.Context, slug string, top int) (board Board, err error) {
	items, err := collect(at("contests", slug, "leaderboard"), top, func(path string) (page[Line], error) {
		part, err := get[struct {
			Board
			Next string `json:"next"`
		}](ctx, c, path)
		board = part.Board
		return page[Line]{part.Items, part.Next}, err
	})
	board.Items = items
	return board, err
}
