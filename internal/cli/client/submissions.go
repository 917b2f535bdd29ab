package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"mime/multipart"
	"net/http"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/web/wire"
)

// Draft is a program to send. Unlike a wire.Draft, its source may be in any encoding.
type Draft struct {
	Problem  string
	Contest  string
	Language string
	Source   []byte
}

// Submit sends the source's bytes as they are. Every try has the same key, so a lost answer cannot
// cost a second submission.
func (c *Client) Submit(ctx context.Context, draft Draft) (wire.Receipt, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	if err := draft.writeForm(form); err != nil {
		return wire.Receipt{}, err
	}
	r := request{
		method: http.MethodPost,
		path:   "/submissions",
		header: http.Header{
			"Content-Type":    {form.FormDataContentType()},
			"Idempotency-Key": {rand.Text()},
		},
	}
	return call[wire.Receipt](ctx, c, r, body.Bytes(), retryPatiently)
}

func (d Draft) writeForm(form *multipart.Writer) error {
	if err := form.WriteField("problem", d.Problem); err != nil {
		return err
	}
	if err := form.WriteField("contest", d.Contest); err != nil {
		return err
	}
	if err := form.WriteField("language", d.Language); err != nil {
		return err
	}
	file, err := form.CreateFormFile("source", "source")
	if err != nil {
		return err
	}
	if _, err := file.Write(d.Source); err != nil {
		return err
	}
	return form.Close()
}

// Await returns a submission once it has its report. The event stream only says how far it has
// come: whenever that ends, for whatever reason, the submission itself is asked for. So a site
// or a proxy that cannot stream is polled.
func (c *Client) Await(ctx context.Context, id string, onStep func(wire.Step)) (wire.Submission, error) {
	pauses := growingPauses()
	for {
		c.followProgress(ctx, pathOf("submissions", id, "events"), onStep)
		submission, err := getPatiently[wire.Submission](ctx, c, pathOf("submissions", id))
		if err != nil {
			return wire.Submission{}, err
		}
		if submission.Status == wire.Done && submission.Report != nil {
			return submission, nil
		}
		if err := sleep(ctx, pauses.NextBackOff()); err != nil {
			return wire.Submission{}, err
		}
	}
}

// Submissions lists the caller's newest, without their tests. A contest of "" leaves none out.
func (c *Client) Submissions(ctx context.Context, contest string, limit int) ([]wire.Submission, error) {
	return list[wire.Submission](ctx, c, withQuery("/submissions", "contest", contest), limit)
}

func (d Draft) asJSON() (wire.Draft, error) {
	draft := wire.Draft{Problem: d.Problem, Contest: d.Contest, Language: d.Language}
	if d.Language != answers.Language {
		draft.Source = textenc.Decode(d.Source)
		return draft, nil
	}
	set, err := answers.Open(d.Source)
	if err != nil {
		return wire.Draft{}, err
	}
	draft.Answers, err = set.Texts(problem.MaxSource)
	return draft, err
}

// Run tries a program on the samples, or on own if that is not nil, and waits for the end.
func (c *Client) Run(ctx context.Context, d Draft, own *wire.OwnTest, onStatus func(string)) (wire.Run, error) {
	draft, err := d.asJSON()
	if err != nil {
		return wire.Run{}, err
	}
	run, err := post[wire.Run](ctx, c, "/runs", wire.RunRequest{Draft: draft, Own: own})
	if err != nil {
		return wire.Run{}, err
	}
	// A run is short, so it is polled more eagerly than a failure is retried.
	pauses := growingPauses()
	pauses.Multiplier = 1.2
	pauses.MaxInterval = 2 * time.Second
	for run.Status != wire.Done {
		onStatus(run.Status)
		if err := sleep(ctx, pauses.NextBackOff()); err != nil {
			return wire.Run{}, err
		}
		run, err = getPatiently[wire.Run](ctx, c, pathOf("runs", run.ID))
		if err != nil {
			return wire.Run{}, err
		}
	}
	return run, nil
}
