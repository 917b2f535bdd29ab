package rehearse

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"quarry/internal/cli/client"
)

const (
	answerTime = time.Minute
	maxPage    = 16 << 20
	slowPage   = 200 * time.Millisecond
)

var (
	tokenPattern = regexp.MustCompile(`name="csrf" value="(\w+)"`)
	tryPattern   = regexp.MustCompile(`[?&]try=(\w+)`)
)

// contestant is a browser. Its cookie and its form token are set before it does two things at once.
type contestant struct {
	*stage
	name, cookie, token string
}

func (c *contestant) open(ctx context.Context, path string, form url.Values) (*http.Response, error) {
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
		form.Set("csrf", c.token)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.site+path, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header = http.Header{"Cookie": {c.cookie}, "Content-Type": {"application/x-www-form-urlencoded"}}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, cause(err)
	} else if want := map[string]int{http.MethodGet: http.StatusOK, http.MethodPost: http.StatusSeeOther}[method]; response.StatusCode != want {
		response.Body.Close()
		return nil, errors.New(response.Status)
	}
	return response, nil
}

// cause drops the addresses from an error, so that like ones are counted together.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// visit gets a page, or posts a form, and counts it as a step of a kind. It returns no header if that failed.
func (c *contestant) visit(ctx context.Context, kind, path string, form url.Values) (header http.Header, page []byte) {
	attempt, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	began := time.Now()
	response, err := c.open(attempt, path, form)
	if err == nil {
		defer response.Body.Close()
		page, err = io.ReadAll(io.LimitReader(response.Body, maxPage))
	}
	if c.count(ctx, kind, began, err); err != nil {
		return nil, nil
	}
	return response.Header, page
}

// keep takes over what a page has for its visitor.
func (c *contestant) keep(header http.Header, page []byte) bool {
	if cookie, err := http.ParseSetCookie(header.Get("Set-Cookie")); err == nil {
		c.cookie = cookie.Name + "=" + cookie.Value
	}
	if match := tokenPattern.FindSubmatch(page); match != nil {
		c.token = string(match[1])
	}
	return header != nil
}

// listen calls hear with each event of a stream, until it returns false.
func (c *contestant) listen(ctx context.Context, path string, hear func(name string, data []byte) bool) error {
	response, err := c.open(ctx, path, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var name string
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if field, value, _ := strings.Cut(lines.Text(), ": "); field == "event" {
			name = value
		} else if field == "data" && !hear(name, []byte(value)) {
			_, _ = io.Copy(io.Discard, response.Body) // so that the connection serves again
			return nil
		}
	}
	return errors.New("the stream was dropped")
}

func (c *contestant) arrive(ctx context.Context, background *sync.WaitGroup, watchesBoard bool) bool {
	contest := "/contests/" + c.Contest
	if !c.keep(c.visit(ctx, Page, "/login", nil)) || !c.keep(c.visit(ctx, SignIn, "/login", url.Values{"username": {c.name}, "password": {c.Password}})) ||
		!c.keep(c.visit(ctx, Page, contest, nil)) || !c.keep(c.visit(ctx, Page, "/problems/"+c.Problem+"?contest="+c.Contest, nil)) {
		return false
	}
	stale := make(chan time.Duration, 1)
	settled := make(chan struct{})
	settle := sync.OnceFunc(func() { close(settled) })
	background.Go(func() {
		defer settle()
		c.fail(ctx, Stream, c.listen(ctx, fmt.Sprint(contest, "/events?board=", watchesBoard), func(name string, data []byte) bool {
			var event struct {
				WithinMS int `json:"within_ms"`
			}
			if name == "ready" {
				c.connect()
				settle()
			} else if name == "board" && json.Unmarshal(data, &event) == nil && len(stale) == 0 {
				stale <- time.Duration(event.WithinMS) * time.Millisecond
			}
			return true
		}))
	})
	select {
	case <-settled:
	case <-time.After(answerTime):
		c.fail(ctx, Stream, context.DeadlineExceeded)
	}
	if watchesBoard {
		background.Go(func() { c.watchBoard(ctx, contest+"/leaderboard", stale) })
	}
	return true
}

// watchBoard keeps to the pace that the page's script does.
func (c *contestant) watchBoard(ctx context.Context, path string, stale <-chan time.Duration) {
	for within := time.Duration(0); pause(ctx, spread(within)); {
		c.visit(ctx, Board, path, nil)
		pause(ctx, max(300*time.Millisecond, within/2))
		select {
		case <-ctx.Done():
		case within = <-stale:
		}
	}
}

func (c *contestant) try(ctx context.Context, program client.Draft) {
	sent := time.Now()
	form := url.Values{"contest": {c.Contest}, "language": {program.Language}, "source": {string(program.Source)}, "nonce": {rand.Text()}}
	header, _ := c.visit(ctx, Submit, "/problems/"+c.Problem, form)
	match := tryPattern.FindStringSubmatch(header.Get("Location"))
	if match == nil {
		return
	}
	id, result := match[1], "/problems/"+c.Problem+"?contest="+c.Contest+"&try="+match[1]
	began := c.acknowledge(id, sent)
	c.visit(ctx, Page, result, nil)
	queued := time.Since(began) > slowPage // then it is not known to have been taken up at once
	err := c.listen(ctx, "/submissions/"+id+"/events", func(name string, data []byte) bool {
		var step struct{ Status string }
		if json.Unmarshal(data, &step) != nil || step.Status == "" {
			return true
		} else if queued && step.Status == "judging" {
			began = time.Now()
		}
		queued = step.Status == "queued" || queued && name == "done"
		return name != "done"
	})
	if c.count(ctx, Verdict, sent, err); err == nil {
		if !queued { // or it went by too fast to see when it began
			c.count(ctx, Judging, began, nil)
		}
		c.visit(ctx, Page, result, nil)
	}
}
