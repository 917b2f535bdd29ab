package client

import (
	"context"
	"time"

	"quarry/internal/web/wire"
)

func hintsPath(p wire.Problem) string {
	return withQuery(pathOf("problems", p.Slug, "hints"), "contest", p.Contest)
}

// Hints lists those of a puzzle that the caller has asked for.
func (c *Client) Hints(ctx context.Context, p wire.Problem) (wire.Hints, error) {
	return get[wire.Hints](ctx, c, hintsPath(p))
}

// AskForHint adds a hint, by its number, to those that Hints lists.
func (c *Client) AskForHint(ctx context.Context, p wire.Problem, number int) (wire.Hints, error) {
	return post[wire.Hints](ctx, c, hintsPath(p), wire.HintRequest{Number: number})
}

// LastSubmission reports false if the caller has sent nothing to the problem.
func (c *Client) LastSubmission(ctx context.Context, p wire.Problem) (wire.Submission, bool, error) {
	path := withQuery(withQuery("/submissions", "problem", p.Slug), "contest", p.Contest)
	newest, err := list[wire.Submission](ctx, c, path, 1)
	if err != nil || len(newest) == 0 {
		return wire.Submission{}, false, err
	}
	return newest[0], true, nil
}

// FailingLine asks for that of a try at a puzzle, and waits for the end of the search.
func (c *Client) FailingLine(ctx context.Context, submissionID string, onStatus func(string)) (wire.LineSearch, error) {
	path := pathOf("submissions", submissionID, "failing-line")
	search, err := post[wire.LineSearch](ctx, c, path, struct{}{})
	if err != nil {
		return wire.LineSearch{}, err
	}
	pauses := growingPauses()
	pauses.MaxInterval = 2 * time.Second
	for search.Status != wire.Done {
		onStatus(search.Status)
		if err := sleep(ctx, pauses.NextBackOff()); err != nil {
			return wire.LineSearch{}, err
		}
		search, err = getPatiently[wire.LineSearch](ctx, c, path)
		if err != nil {
			return wire.LineSearch{}, err
		}
	}
	return search, nil
}
