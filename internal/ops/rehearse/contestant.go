package rehearse

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"sync"
	"time"

	"quarry/internal/cli/client"
	"quarry/internal/web/wire"
)

// slowPage is how long a page may take before a submission's start could go by unseen meanwhile.
const slowPage = 200 * time.Millisecond

// submissionPattern finds a submission's ID in the address to which its form redirects.
var submissionPattern = regexp.MustCompile(`[?&]try=(\w+)`)

var errOutOfPatience = errors.New("the verdict has not come in time")

// contestant is a made-up one, with a browser.
type contestant struct {
	*rehearsal
	username     string
	watchesBoard bool
	isLate       bool // they sign in only when it is time for their first try

	// These need no lock, as arrive sets them before the contestant does two things at once.
	cookie      string
	csrfToken   string
	formID      string
	stamp       string
	cachedFiles []string
}

func (c *contestant) contestPath() string { return "/contests/" + c.made.Contest }

func (c *contestant) problemPath() string {
	return "/problems/" + c.plan.Problem + "?contest=" + c.made.Contest
}

// arrive reports whether the contestant got as far as the problem.
func (c *contestant) arrive(ctx context.Context) bool {
	if !c.signIn(ctx) || !c.openProblem(ctx) {
		return false
	}
	boardChanges := c.followContest(ctx)
	if c.watchesBoard {
		c.background.Go(func() { c.watchBoard(ctx, boardChanges) })
	}
	return true
}

func (c *contestant) signIn(ctx context.Context) bool {
	if _, ok := c.navigate(ctx, "/login"); !ok {
		return false
	}
	kind := SignIn
	if c.isLate {
		kind = LateSignIn
	}
	redirect, ok := c.visit(ctx, kind, plainForm("/login", url.Values{
		"csrf":     {c.csrfToken},
		"form_id":  {c.formID},
		"username": {c.username},
		"password": {c.made.Password},
	}))
	c.keepCookie(redirect)
	return ok
}

// openProblem goes by way of the contest's page. Where the editor shows a program's size, it asks for that.
func (c *contestant) openProblem(ctx context.Context) bool {
	if _, ok := c.navigate(ctx, c.contestPath()); !ok {
		return false
	}
	p, ok := c.navigate(ctx, c.problemPath())
	if !ok {
		return false
	}
	if path := p.attribute(`id="size" data-url="`); path != "" {
		program := c.plan.Programs[0]
		fields := map[string]string{"csrf": c.csrfToken, "contest": c.made.Contest, "language": program.Language}
		c.visit(ctx, size, editorForm(path, fields, program.Source))
	}
	return true
}

// followContest keeps the contest's event stream open, and returns once that is ready or has failed.
// When the board changes, the channel gives the time within which the site wants it to be read again.
func (c *contestant) followContest(ctx context.Context) <-chan time.Duration {
	boardChanges := make(chan time.Duration, 1)
	settled := make(chan struct{})
	settle := sync.OnceFunc(func() { close(settled) })
	onEvent := func(name, data string) bool {
		switch name {
		case "ready":
			c.tally.addConnection()
			settle()
		case "board":
			noteBoardChange(boardChanges, data)
		}
		return true
	}
	c.background.Go(func() {
		defer settle()
		path := fmt.Sprintf("%s/events?board=%t&since=%s", c.contestPath(), c.watchesBoard, c.stamp)
		if err := c.listen(ctx, path, onEvent); err != nil {
			c.tally.addError(ctx, Stream, err)
		}
	})

	select {
	case <-settled:
	case <-time.After(answerTime):
		c.tally.addError(ctx, Stream, context.DeadlineExceeded)
	}
	return boardChanges
}

// noteBoardChange drops the change if an earlier one still waits, as one reading serves for both.
func noteBoardChange(boardChanges chan<- time.Duration, data string) {
	var event struct {
		WithinMS int `json:"within_ms"`
	}
	if err := json.Unmarshal([]byte(data), &event); err != nil {
		return
	}
	select {
	case boardChanges <- time.Duration(event.WithinMS) * time.Millisecond:
	default:
	}
}

// watchBoard keeps to the pace that the page's script does.
func (c *contestant) watchBoard(ctx context.Context, boardChanges <-chan time.Duration) {
	path := c.contestPath() + "/leaderboard"
	c.visit(ctx, Board, request{path: path})
	var within time.Duration
	for sleep(ctx, randomUpTo(within)) {
		c.visit(ctx, Board, request{path: path, byScript: true})
		sleep(ctx, max(300*time.Millisecond, within/2))
		select {
		case <-ctx.Done():
		case within = <-boardChanges:
		}
	}
}

// keepTrying submits the plan's programs in turn, beginning with the one whose turn is given.
func (c *contestant) keepTrying(ctx context.Context, start time.Time, turn int) {
	plan := c.plan
	end := start.Add(plan.Duration)
	next := start.Add(randomUpTo(min(plan.Interval, plan.Duration)))
	if c.isLate {
		hasArrived := sleep(ctx, time.Until(next)) && c.arrive(ctx)
		if !hasArrived {
			return
		}
	}
	for next.Before(end) && sleep(ctx, time.Until(next)) {
		c.try(ctx, plan.Programs[turn%len(plan.Programs)])
		turn++
		next = next.Add(plan.Interval)
		if now := time.Now(); now.After(next) {
			next = now
		}
	}
}

// try submits a program, and follows it to its verdict.
func (c *contestant) try(ctx context.Context, program client.Draft) {
	sentAt := time.Now()
	id, ok := c.submit(ctx, distinct(program))
	if !ok {
		return
	}
	acknowledgedAt := time.Now()
	c.tally.addSubmission(id, sentAt, acknowledgedAt)
	resultPage := request{path: c.problemPath() + "&try=" + id, byScript: true}
	c.visit(ctx, Result, resultPage)

	clock := judgingClock{began: acknowledgedAt, known: time.Since(acknowledgedAt) <= slowPage}
	if !c.awaitVerdict(ctx, id, &clock) {
		return
	}
	c.tally.addWait(Verdict, time.Since(sentAt))
	if clock.known {
		c.tally.addWait(Judging, time.Since(clock.began))
	}
	c.visit(ctx, Result, resultPage)
}

// awaitVerdict reports whether it came in time. However little patience is left, it waits for the stream to open, so
// that a failure to is counted.
func (c *contestant) awaitVerdict(ctx context.Context, id string, clock *judgingClock) bool {
	following, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	unanswered := time.AfterFunc(answerTime, func() { stop(context.DeadlineExceeded) })
	defer unanswered.Stop()
	patient, cancel := context.WithDeadline(ctx, c.patienceEnds)
	defer cancel()
	err := c.listen(following, "/submissions/"+id+"/events", func(name, data string) bool {
		if name == "ready" {
			unanswered.Stop()
			context.AfterFunc(patient, func() { stop(errOutOfPatience) })
		}
		return clock.onEvent(name, data)
	})
	if err != nil && !errors.Is(context.Cause(following), errOutOfPatience) {
		c.tally.addError(ctx, Verdict, err)
	}
	return err == nil
}

func (c *contestant) submit(ctx context.Context, program client.Draft) (id string, ok bool) {
	fields := map[string]string{
		"csrf":     c.csrfToken,
		"form_id":  rand.Text(),
		"nonce":    rand.Text(),
		"contest":  c.made.Contest,
		"language": program.Language,
	}
	form := editorForm("/problems/"+c.plan.Problem, fields, program.Source)
	form.redirects = true
	redirect, ok := c.visit(ctx, Submit, form)
	if !ok {
		return "", false
	}
	match := submissionPattern.FindStringSubmatch(redirect.header.Get("Location"))
	if match == nil {
		return "", false
	}
	return match[1], true
}

// judgingClock works out from a submission's events when a worker took it up. That is at once, unless
// it is seen in the queue. If it then goes straight to done, it went by too fast for the time to be known.
type judgingClock struct {
	began time.Time
	known bool
}

func (j *judgingClock) onEvent(name, data string) (more bool) {
	var step wire.Step
	if err := json.Unmarshal([]byte(data), &step); err != nil || step.Status == "" {
		return true
	}
	switch {
	case step.Status == wire.Queued:
		j.known = false
	case step.Status == wire.Judging && !j.known:
		j.began = time.Now()
		j.known = true
	}
	return name != "done"
}
