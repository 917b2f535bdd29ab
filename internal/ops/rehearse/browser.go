package rehearse

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"
)

const (
	answerTime   = time.Minute
	maxPageBytes = 16 << 20
)

var csrfPattern = regexp.MustCompile(`name="csrf" value="(\w+)"`)

// page is a successful answer to a visit.
type page struct {
	header http.Header
	body   []byte
}

// open gets a path or, if there is a form, posts that to it.
func (c *contestant) open(ctx context.Context, path string, form url.Values) (*http.Response, error) {
	method := http.MethodGet
	successStatus := http.StatusOK
	if form != nil {
		method = http.MethodPost
		successStatus = http.StatusSeeOther
		form.Set("csrf", c.csrfToken)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Cookie", c.cookie)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != successStatus {
		response.Body.Close()
		return nil, errors.New(response.Status)
	}
	return response, nil
}

func (c *contestant) fetch(ctx context.Context, path string, form url.Values) (page, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	response, err := c.open(ctx, path, form)
	if err != nil {
		return page{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes))
	if err != nil {
		return page{}, err
	}
	return page{header: response.Header, body: body}, nil
}

// visit fetches a page, and tallies its time or its failure as a step of a kind.
func (c *contestant) visit(ctx context.Context, kind, path string, form url.Values) (p page, ok bool) {
	began := time.Now()
	p, err := c.fetch(ctx, path, form)
	if err != nil {
		c.tally.addError(ctx, kind, err)
		return page{}, false
	}
	c.tally.addWait(kind, time.Since(began))
	return p, true
}

// keepCredentials takes over the cookie and the CSRF token that a page gives its visitor.
func (c *contestant) keepCredentials(p page) {
	if cookie, err := http.ParseSetCookie(p.header.Get("Set-Cookie")); err == nil {
		c.cookie = cookie.Name + "=" + cookie.Value
	}
	if match := csrfPattern.FindSubmatch(p.body); match != nil {
		c.csrfToken = string(match[1])
	}
}

// listen calls onEvent with each event of a stream, until it asks for no more.
func (c *contestant) listen(ctx context.Context, path string, onEvent func(name, data string) (more bool)) error {
	response, err := c.open(ctx, path, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var name string
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		field, value, _ := strings.Cut(lines.Text(), ": ")
		switch field {
		case "event":
			name = value
		case "data":
			if !onEvent(name, value) {
				// Only a connection that has been read to its end is used again.
				_, _ = io.Copy(io.Discard, response.Body)
				return nil
			}
		}
	}
	return errors.New("the stream was dropped")
}
