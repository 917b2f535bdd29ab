package client

import (
	"context"

	"quarry/internal/problem/puzzle"
	"quarry/internal/web/wire"
)

// ProblemFilter lets through all that its set fields allow.
type ProblemFilter struct {
	Search     string
	Tag        string
	Difficulty string
	Sort       string
}

// Problems lists those that are open for practice.
func (c *Client) Problems(ctx context.Context, f ProblemFilter) ([]wire.ProblemSummary, error) {
	path := withQuery("/problems", "search", f.Search)
	path = withQuery(path, "tag", f.Tag)
	path = withQuery(path, "difficulty", f.Difficulty)
	path = withQuery(path, "sort", f.Sort)
	return list[wire.ProblemSummary](ctx, c, path, All)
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
