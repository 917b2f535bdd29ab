package client

import (
	"context"
	"net/http"

	"quarry/internal/web/wire"
)

// maxSilentSeconds is how long a worker may be silent and still count as online.
const maxSilentSeconds = 15

// StartRehearsal makes a contest of one problem, with made-up contestants.
func (c *Client) StartRehearsal(ctx context.Context, wanted wire.RehearsalRequest) (wire.Rehearsal, error) {
	return post[wire.Rehearsal](ctx, c, "/rehearsals", wanted)
}

// EndRehearsals removes all that one rehearsal has made, or with "" all that any has.
func (c *Client) EndRehearsals(ctx context.Context, contest string) error {
	path := withQuery("/rehearsals", "contest", contest)
	return c.exchange(ctx, request{method: http.MethodDelete, path: path}, nil, nil)
}

// AllSubmissions lists everyone's submissions in a contest. It is for admins.
func (c *Client) AllSubmissions(ctx context.Context, contest string) ([]wire.Submission, error) {
	path := withQuery("/submissions", "contest", contest)
	return list[wire.Submission](ctx, c, withQuery(path, "user", "*"), All)
}

// OnlineSlots counts the judging slots of the workers that are online. It is for admins.
func (c *Client) OnlineSlots(ctx context.Context) (int, error) {
	overview, err := get[wire.Overview](ctx, c, "/overview")
	if err != nil {
		return 0, err
	}
	slots := 0
	for _, worker := range overview.Workers {
		if worker.Silent <= maxSilentSeconds {
			slots += worker.Slots
		}
	}
	return slots, nil
}
