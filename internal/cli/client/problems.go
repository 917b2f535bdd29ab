package client

import (
	"context"

	"quarry/internal/problem/puzzle"
	"quarry/internal/web/wire"
)

// Problems lists those that are open for practice, and have the text in their slug or title.
func (c *Client) Problems(ctx context.Context, search string) ([]wire.ProblemSummary, error) {
	return list[wire.ProblemSummary](ctx, c, withQuery("/problems", "search", search), All)
}

// Problem reads one problem. If no contest is named and the problem is not open for practice, the
// site looks for it in the caller's contests.
func (c *Client) Problem(ctx context.Context, slug, contest string) (wire.Problem, error) {
	return get[wire.Problem](ctx, c, withQuery(pathOf("problems", slug), "contest", contest))
}

// KnownRows lists the rows of a puzzle that the caller has been shown.
func (c *Client) KnownRows(ctx context.Context, p wire.Problem) ([]puzzle.Row, error) {
	path := withQuery(pathOf("problems", p.Slug, "rows"), "contest", p.Contest)
	return list[puzzle.Row](ctx, c, path, All)
}

// Languages lists those that the site judges.
func (c *Client) Languages(ctx context.Context) ([]wire.Language, error) {
	return list[wire.Language](ctx, c, "/languages", All)
}
