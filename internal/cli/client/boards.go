package client

import (
	"context"

	"quarry/internal/web/wire"
)

// Leaderboard is the top of the practice leaderboard, and a user's own row wherever it is.
type Leaderboard struct {
	Items []wire.Standing `json:"items"`
	Own   *wire.Standing  `json:"own,omitempty"`
}

// Leaderboard reads the first rows, or All. The user may be "".
func (c *Client) Leaderboard(ctx context.Context, top int, user string) (Leaderboard, error) {
	items, err := list[wire.Standing](ctx, c, "/leaderboard", top)
	if err != nil {
		return Leaderboard{}, err
	}
	board := Leaderboard{Items: items}
	if user == "" {
		return board, nil
	}
	profile, err := get[wire.Profile](ctx, c, pathOf("users", user))
	if err != nil {
		return Leaderboard{}, err
	}
	if profile.Rank > 0 {
		board.Own = &profile.Standing
	}
	return board, nil
}

// Board is the top of a contest's scoreboard, put together from as many pages as that takes.
type Board struct {
	Items  []wire.Line `json:"items"`
	Total  int         `json:"total"`
	Frozen bool        `json:"frozen"`
	Sealed bool        `json:"sealed,omitempty"`
	Own    *wire.Line  `json:"own,omitempty"`
}

// Board reads the first rows, or All, and the caller's own wherever it is. It leaves out the student
// numbers that an admin is sent, since people publish what `quarry board --json` prints.
func (c *Client) Board(ctx context.Context, contest string, top int) (Board, error) {
	return c.boardAt(ctx, pathOf("contests", contest, "leaderboard"), top)
}

// VirtualBoard is Board for the user's virtual run.
func (c *Client) VirtualBoard(ctx context.Context, contest string, top int) (Board, error) {
	return c.boardAt(ctx, withQuery(pathOf("contests", contest, "leaderboard"), "virtual", "true"), top)
}

func (c *Client) boardAt(ctx context.Context, firstPath string, top int) (Board, error) {
	var lastPage wire.Board
	readPage := func(path string) (wire.List[wire.Line], error) {
		var err error
		lastPage, err = get[wire.Board](ctx, c, path)
		return lastPage.List, err
	}
	items, err := readPages(firstPath, top, readPage)
	if err != nil {
		return Board{}, err
	}
	for i := range items {
		items[i].StudentNumber = ""
	}
	if lastPage.Own != nil {
		lastPage.Own.StudentNumber = ""
	}
	return Board{
		Items:  items,
		Total:  lastPage.Total,
		Frozen: lastPage.Frozen,
		Sealed: lastPage.Sealed,
		Own:    lastPage.Own,
	}, nil
}
