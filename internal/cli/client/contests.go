package client

import (
	"context"

	"quarry/internal/web/wire"
)

// Contests lists every contest.
func (c *Client) Contests(ctx context.Context) ([]wire.Contest, error) {
	return list[wire.Contest](ctx, c, "/contests", All)
}

// Contest reads one contest.
func (c *Client) Contest(ctx context.Context, slug string) (wire.Contest, error) {
	return get[wire.Contest](ctx, c, pathOf("contests", slug))
}

// Print adds to a contest's print queue.
func (c *Client) Print(ctx context.Context, slug string, request wire.PrintRequest) (wire.Printout, error) {
	return post[wire.Printout](ctx, c, pathOf("contests", slug, "printouts"), request)
}
