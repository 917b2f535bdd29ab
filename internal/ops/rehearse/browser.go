package rehearse

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	answerTime   = time.Minute
	maxPageBytes = 16 << 20
	maxRedirects = 16
)

// staticFilePattern begins with its literal text, which makes a search quick.
var staticFilePattern = regexp.MustCompile(`/static/[^"]+`)

// page is a successful answer to a visit.
type page struct {
	header http.Header
	body   []byte // nil unless the request asked for it to be kept
}

// attribute is the value that follows some text, up to the next quote. It is "" if the page lacks the text.
func (p page) attribute(before string) string {
	_, rest, _ := bytes.Cut(p.body, []byte(before))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

func (c *contestant) open(ctx context.Context, r request) (*http.Response, error) {
	method := http.MethodGet
	if r.body != nil {
		method = http.MethodPost
	}
	sent, err := http.NewRequestWithContext(ctx, method, c.site+r.path, bytes.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	sent.Header.Set("Cookie", c.cookie)
	sent.Header.Set("Accept-Language", "en-US,en;q=0.9")
	if r.body != nil {
		sent.Header.Set("Content-Type", r.contentType)
	}
	if r.byScript {
		sent.Header.Set("Quarry-Regions", "true")
	}
	if !r.keepsBody { // Asked for in this way, a compressed answer is not unpacked.
		sent.Header.Set("Accept-Encoding", "gzip")
	}
	response, err := c.http.Do(sent)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusTemporaryRedirect {
		response.Body.Close()
		return nil, sendAgainError{path: response.Header.Get("Location")}
	}
	if response.StatusCode != r.successStatus() {
		response.Body.Close()
		return nil, errors.New(response.Status)
	}
	return response, nil
}

// sendAgainError is how the site answers a sign-in that has waited long for its turn.
type sendAgainError struct{ path string }

func (sendAgainError) Error() string { return "too many redirects" }

// fetch sends a request again for as long as a browser would.
func (c *contestant) fetch(ctx context.Context, r request) (page, error) {
	for redirects := 0; ; redirects++ {
		p, err := c.fetchOnce(ctx, r)
		again, isRedirect := errors.AsType[sendAgainError](err)
		if !isRedirect || redirects == maxRedirects {
			return p, err
		}
		r.path = again.path
	}
}

func (c *contestant) fetchOnce(ctx context.Context, r request) (page, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	response, err := c.open(ctx, r)
	if err != nil {
		return page{}, err
	}
	defer response.Body.Close()
	p := page{header: response.Header}
	body := io.LimitReader(response.Body, maxPageBytes)
	if r.keepsBody {
		p.body, err = io.ReadAll(body)
	} else {
		_, err = io.Copy(io.Discard, body)
	}
	return p, err
}

// visit fetches a page, and tallies its time or its failure as a step of a kind.
func (c *contestant) visit(ctx context.Context, kind string, r request) (p page, ok bool) {
	began := time.Now()
	p, err := c.fetch(ctx, r)
	if err != nil {
		c.tally.addError(ctx, kind, err)
		return page{}, false
	}
	c.tally.addWait(kind, time.Since(began))
	return p, true
}

// navigate opens a page as a link does. It takes over what the page gives its visitor, and fetches the static files
// that it names and the browser does not have yet.
func (c *contestant) navigate(ctx context.Context, path string) (p page, ok bool) {
	p, ok = c.visit(ctx, Page, request{path: path, keepsBody: true})
	if !ok {
		return page{}, false
	}
	c.keepCookie(p)
	c.csrfToken = p.attribute(`name="csrf" value="`)
	c.formID = p.attribute(`name="form_id" value="`)
	c.stamp = p.attribute(`data-stamp="`)
	head, _, _ := bytes.Cut(p.body, []byte("</head>"))
	for _, file := range staticFilePattern.FindAllString(string(head), -1) {
		if !slices.Contains(c.cachedFiles, file) {
			c.cachedFiles = append(c.cachedFiles, file)
			c.visit(ctx, staticFile, request{path: file})
		}
	}
	return p, true
}

func (c *contestant) keepCookie(p page) {
	if cookie, err := http.ParseSetCookie(p.header.Get("Set-Cookie")); err == nil {
		c.cookie = cookie.Name + "=" + cookie.Value
	}
}

// listen calls onEvent with each event of a stream, until it asks for no more.
func (c *contestant) listen(ctx context.Context, path string, onEvent func(name, data string) (more bool)) error {
	response, err := c.open(ctx, request{path: path, keepsBody: true})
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
