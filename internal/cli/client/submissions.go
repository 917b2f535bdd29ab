package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"mime/multipart"
	"net/http"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/result"
)

const done = "done"

// Draft is a program to send.
type Draft struct {
	Problem, Contest, Language string
	Source                     []byte
}

// Receipt says that a submission or a run is stored.
type Receipt struct {
	ID     string `json:"id"`
	Status string `json:"status"`
}

// Submission has a report once it is done.
type Submission struct {
	Receipt
	User      string    `json:"user"`
	Problem   string    `json:"problem"`
	Contest   string    `json:"contest,omitempty"`
	Language  string    `json:"language"`
	CreatedAt time.Time `json:"created_at"`
	*result.Report
}

// Submit sends the source's bytes as they are. Every try has the same key, so a lost answer cannot
// cost a second submission.
func (c *Client) Submit(ctx context.Context, d Draft) (Receipt, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	err := errors.Join(form.WriteField("problem", d.Problem), form.WriteField("contest", d.Contest), form.WriteField("language", d.Language))
	file, fileErr := form.CreateFormFile("source", "source")
	if fileErr == nil {
		_, fileErr = file.Write(d.Source)
	}
	if err := errors.Join(err, fileErr, form.Close()); err != nil {
		return Receipt{}, err
	}
	header := http.Header{"Content-Type": {form.FormDataContentType()}, "Idempotency-Key": {rand.Text()}}
	return call[Receipt](ctx, c, request{http.MethodPost, "/submissions", header, body.Bytes(), patiently})
}

// Await returns a submission once it has its report. The event stream only says how far it has
// come: whenever that ends, for whatever reason, the submission itself is asked for. So a site
// or a proxy that cannot stream is polled.
func (c *Client) Await(ctx context.Context, id string, tell func(Progress)) (Submission, error) {
	for waits := pauses(); ; {
		c.follow(ctx, at("submissions", id, "events"), tell)
		s, err := call[Submission](ctx, c, request{method: http.MethodGet, path: at("submissions", id), patience: patiently})
		if err != nil || s.Status == done && s.Report != nil {
			return s, err
		} else if err := pause(ctx, waits.NextBackOff()); err != nil {
			return s, err
		}
	}
}

// Submissions lists the caller's newest, without their tests: those in a contest unless it is "",
// and all if the limit is 0.
func (c *Client) Submissions(ctx context.Context, contest string, limit int) ([]Submission, error) {
	return list[Submission](ctx, c, with("/submissions", "contest", contest), limit)
}

// Run has a result or an error once it is done.
type Run struct {
	Receipt
	Error  string         `json:"error,omitempty"`
	Result *result.Tryout `json:"result,omitempty"`
}

// Run tries a program on the samples, or on own if that is not nil, and waits for the end.
func (c *Client) Run(ctx context.Context, d Draft, own *result.OwnTest, tell func(status string)) (Run, error) {
	run, err := post[Run](ctx, c, "/runs", struct {
		Problem  string          `json:"problem"`
		Contest  string          `json:"contest,omitempty"`
		Language string          `json:"language"`
		Source   string          `json:"source"`
		Own      *result.OwnTest `json:"test,omitempty"`
	}{d.Problem, d.Contest, d.Language, textenc.Decode(d.Source), own})
	waits := pauses()
	waits.Multiplier, waits.MaxInterval = 1.2, 2*time.Second
	for err == nil && run.Status != done {
		tell(run.Status)
		if err = pause(ctx, waits.NextBackOff()); err == nil {
			run, err = call[Run](ctx, c, request{method: http.MethodGet, path: at("runs", run.ID), patience: patiently})
		}
	}
	return run, err
}
