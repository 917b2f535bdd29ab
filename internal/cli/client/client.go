// Package client calls a Quarry site's API, and remembers who is signed in where.
//
// It talks to one address only: it follows no redirect and no URL in an answer, so a token cannot
// be led elsewhere. It repeats a request only when that cannot do the deed twice. Text comes back
// as the site sent it, and is the caller's to make safe.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	apiPrefix      = "/api/v1"
	maxAnswerBytes = 64 << 20
)

// Client is one user's, or with no token a stranger's.
type Client struct {
	Site      string // as ParseSite gives it
	Token     string
	Language  string // for Accept-Language
	UserAgent string
	// Retrying, if set, is called when a submission is held up by a failure that may pass.
	Retrying func()
}

var httpClient = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// request is a call of the API.
type request struct {
	method string
	path   string // beneath apiPrefix
	header http.Header
	// patience bounds one try, if it is not answerTime.
	patience time.Duration
}

// open sends a request once, and returns the body of a successful response.
func (c *Client) open(ctx context.Context, r request, body io.Reader) (io.ReadCloser, error) {
	outgoing, err := http.NewRequestWithContext(ctx, r.method, c.Site+apiPrefix+r.path, body)
	if err != nil {
		return nil, err
	}
	if r.header != nil {
		outgoing.Header = r.header.Clone()
	}
	outgoing.Header.Set("Accept-Language", c.Language)
	outgoing.Header.Set("User-Agent", c.UserAgent)
	if c.Token != "" {
		outgoing.Header.Set("Authorization", "Bearer "+c.Token)
	}

	response, err := httpClient.Do(outgoing)
	if err != nil {
		// Unwrapping drops the method and the URL, which say nothing to the user.
		return nil, &UnreachableError{Cause: errors.Unwrap(err)}
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		return nil, errorOf(response)
	}
	return response.Body, nil
}

// exchange sends a request once, and decodes the response into answer unless that is nil.
func (c *Client) exchange(ctx context.Context, r request, body io.Reader, answer any) error {
	response, err := c.open(ctx, r, body)
	if err != nil {
		return err
	}
	defer response.Close()
	text, err := io.ReadAll(io.LimitReader(response, maxAnswerBytes))
	if err != nil {
		return &UnreachableError{Cause: err}
	}
	if answer == nil {
		return nil
	}
	if err := json.Unmarshal(text, answer); err != nil {
		return &ForeignError{Cause: err.Error()}
	}
	return nil
}

// get reads something that nothing is lost by giving up on.
func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	return call[T](ctx, c, request{method: http.MethodGet, path: path}, nil, retryBriefly)
}

// getPatiently reads the outcome of something that the site has accepted.
func getPatiently[T any](ctx context.Context, c *Client, path string) (T, error) {
	return call[T](ctx, c, request{method: http.MethodGet, path: path}, nil, retryPatiently)
}

// post sends JSON, just once.
func post[T any](ctx context.Context, c *Client, path string, value any) (T, error) {
	return postWithin[T](ctx, c, answerTime, path, value)
}

func postWithin[T any](ctx context.Context, c *Client, patience time.Duration, path string, value any) (T, error) {
	body, err := json.Marshal(value)
	if err != nil {
		var none T
		return none, err
	}
	r := request{
		method:   http.MethodPost,
		path:     path,
		header:   http.Header{"Content-Type": {"application/json"}},
		patience: patience,
	}
	return call[T](ctx, c, r, body, noRetry)
}
