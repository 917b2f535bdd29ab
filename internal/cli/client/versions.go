package client

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"time"

	"quarry/internal/result"
)

// Version is one of a problem, with what came of checking it.
type Version struct {
	Slug      string `json:"slug"`
	Version   int    `json:"version"`
	Status    string `json:"status"`
	Published bool   `json:"published"`
	Progress  *Build `json:"progress,omitempty"`
	// WaitingFor is the languages that a worker must have to build it, if one has found that it lacks some.
	WaitingFor []string `json:"waiting_for,omitempty"`
	result.Verification
}

// Build is how far a worker has come with a version.
type Build struct {
	Done  int    `json:"done"`
	Total int    `json:"total"`
	Step  string `json:"step"`
}

// Path is that of the version's page, and of the version beneath the API.
func (v Version) Path() string { return at("problems", v.Slug, "versions", strconv.Itoa(v.Version)) }

// Upload streams the form that fill writes, and returns the version that it makes.
func (c *Client) Upload(ctx context.Context, fill func(*multipart.Writer) error) (v Version, err error) {
	body, pipe := io.Pipe()
	form, filled := multipart.NewWriter(pipe), make(chan error, 1)
	go func() {
		err := fill(form)
		if err == nil {
			err = form.Close()
		}
		filled <- err
		pipe.CloseWithError(err)
	}()
	err = c.exchange(ctx, http.MethodPost, "/problems", http.Header{"Content-Type": {form.FormDataContentType()}}, body, &v)
	body.Close()
	// A file that cannot be read breaks the request, which is then not the network's fault.
	if fillErr := <-filled; fillErr != nil && errors.Is(err, fillErr) && !errors.Is(fillErr, io.ErrClosedPipe) {
		return v, fillErr
	}
	return v, err
}

// AwaitBuild returns a version once it is ready or has failed. Until then it tells how the version stands.
func (c *Client) AwaitBuild(ctx context.Context, v Version, tell func(Version)) (_ Version, err error) {
	for err == nil && v.Status == "building" {
		tell(v)
		if err = pause(ctx, 200*time.Millisecond); err == nil {
			v, err = call[Version](ctx, c, request{method: http.MethodGet, path: v.Path(), patience: patiently})
		}
	}
	return v, err
}

// Publish makes a version the current one. With a visibility of "", that stays as it was.
func (c *Client) Publish(ctx context.Context, v Version, visibility string) error {
	_, err := post[Summary](ctx, c, v.Path()+"/publish", struct {
		Visibility string `json:"visibility,omitempty"`
	}{visibility})
	return err
}
