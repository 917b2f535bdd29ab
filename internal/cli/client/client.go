// Package client calls a Quarry site's API, and remembers who is signed in where.
//
// It talks to one address only: it follows no redirect and no URL in an answer, so a token cannot
// be led elsewhere. It repeats a request only when that cannot do the deed twice. Text comes back
// as the site sent it, and is the caller's to make safe.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	prefix = "/api/v1"
	// answerTime bounds one try of a request, other than a transfer or a stream.
	answerTime = 30 * time.Second
	maxAnswer  = 64 << 20
	maxPage    = 500

	// briefly is how long a request is repeated when giving up loses nothing, and patiently how long
	// when a submission is at stake.
	briefly   = time.Second
	patiently = 2 * time.Minute
)

// Client is one user's, or with no token a stranger's.
type Client struct {
	Site      string // as ParseSite gives it
	Token     string
	Language  string // for Accept-Language
	UserAgent string
	// Retrying, if set, is told when a submission is held up by a failure that may pass.
	Retrying func()
}

var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// request is what is needed to send one, as often as it takes.
type request struct {
	method, path string
	header       http.Header
	body         []byte
	patience     time.Duration // 0 sends it once
}

// open returns the body of a successful response.
func (c *Client) open(ctx context.Context, method, path string, header http.Header, body io.Reader) (io.ReadCloser, error) {
	r, err := http.NewRequestWithContext(ctx, method, c.Site+prefix+path, body)
	if err != nil {
		return nil, err
	} else if header != nil {
		r.Header = header.Clone()
	}
	r.Header.Set("Accept-Language", c.Language)
	r.Header.Set("User-Agent", c.UserAgent)
	if c.Token != "" {
		r.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := httpClient.Do(r)
	if err != nil {
		return nil, &UnreachableError{errors.Unwrap(err)} // without the method and the URL
	} else if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		return nil, refusal(response)
	}
	return response.Body, nil
}

// exchange decodes the answer into out, unless that is nil.
func (c *Client) exchange(ctx context.Context, method, path string, header http.Header, body io.Reader, out any) error {
	answer, err := c.open(ctx, method, path, header, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	text, err := io.ReadAll(io.LimitReader(answer, maxAnswer))
	if err != nil {
		return &UnreachableError{err}
	} else if out == nil {
		return nil
	} else if err := json.Unmarshal(text, out); err != nil {
		return &ForeignError{Cause: err.Error()}
	}
	return nil
}

func pauses() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: 200 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: 5 * time.Second}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

func call[T any](ctx context.Context, c *Client, r request) (T, error) {
	try := func() (out T, err error) {
		ctx, cancel := context.WithTimeout(ctx, answerTime)
		defer cancel()
		err = c.exchange(ctx, r.method, r.path, r.header, bytes.NewReader(r.body), &out)
		if err != nil && (r.patience == 0 || !MayPass(err)) {
			err = backoff.Permanent(err)
		}
		return out, err
	}
	return backoff.Retry(ctx, try, backoff.WithBackOff(pauses()), backoff.WithMaxElapsedTime(r.patience), backoff.WithNotify(func(error, time.Duration) {
		if r.patience == patiently && c.Retrying != nil {
			c.Retrying()
		}
	}))
}

func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	return call[T](ctx, c, request{method: http.MethodGet, path: path, patience: briefly})
}

func post[T any](ctx context.Context, c *Client, path string, in any) (T, error) {
	body, _ := json.Marshal(in) // plain data
	return call[T](ctx, c, request{method: http.MethodPost, path: path, header: http.Header{"Content-Type": {"application/json"}}, body: body})
}

// at joins a path's segments, each escaped.
func at(segments ...string) string {
	var path strings.Builder
	for _, segment := range segments {
		path.WriteString("/" + url.PathEscape(segment))
	}
	return path.String()
}

// with adds those pairs of a name and a value whose value is not empty.
func with(path string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		separator := "?"
		if strings.Contains(path, "?") {
			separator = "&"
		}
		if pairs[i+1] != "" {
			path += separator + pairs[i] + "=" + url.QueryEscape(pairs[i+1])
		}
	}
	return path
}

// page is one of a list.
type page[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next"`
}

// collect reads a list's first items, or with a limit of 0 all of them.
func collect[T any](path string, limit int, read func(path string) (page[T], error)) ([]T, error) {
	items, size, seen := []T{}, maxPage, map[string]bool{}
	if limit > 0 {
		size = min(size, limit)
	}
	for cursor := ""; !seen[cursor]; {
		p, err := read(with(path, "limit", strconv.Itoa(size), "cursor", cursor))
		if items = append(items, p.Items...); limit > 0 && len(items) >= limit {
			return items[:limit], err
		} else if err != nil || p.Next == "" {
			return items, err
		}
		seen[cursor], cursor = true, p.Next
	}
	return nil, &ForeignError{Cause: "the pages of a list go round in a circle"}
}

func list[T any](ctx context.Context, c *Client, path string, limit int) ([]T, error) {
	return collect(path, limit, func(path string) (page[T], error) { return get[page[T]](ctx, c, path) })
}
