// Package rehearse plays a contest against a site, and reports how the site bore it.
//
// Its contestants use the pages as a browser does, since those cost more than the API: they sign in,
// read the problem, keep the contest's event stream open, submit, and follow each verdict. Every
// fifth also keeps the board open. Nothing is retried, so that every failure is counted.
package rehearse

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"

	"quarry/internal/cli/client"
	"quarry/internal/web/wire"
)

// contestantsPerBoardWatcher is how many contestants there are for each who keeps the board open.
const contestantsPerBoardWatcher = 5

// Plan is a contest to play.
type Plan struct {
	Contestants int
	Problem     string
	// Programs are submitted in turn.
	Programs []client.Draft
	// Arrival is the time over which contestants sign in.
	Arrival time.Duration
	// Late is how many of them sign in only when it is time for their first try.
	Late int
	// GeneratedPasswords gives them the kind that the site makes, which is far cheaper to check than a chosen one.
	GeneratedPasswords bool
	// Interval is how often each contestant tries. One whose last verdict is late waits for it.
	Interval time.Duration
	// Duration is how long they go on trying.
	Duration time.Duration
	// Patience is how long the last verdicts are waited for.
	Patience time.Duration
}

// FilesNeeded is how many the process that plays it must be allowed to open. A contestant has a connection for the
// contest's events, one for a verdict's, and one for pages.
func (p Plan) FilesNeeded() int {
	const perContestant, besides = 3, 50
	return perContestant*p.Contestants + besides
}

// Progress counts the contestants who are in, their submissions, and the verdicts that have come.
type Progress struct {
	Connected int
	Sent      int
	Judged    int
}

// Run plays a contest, and calls onProgress now and then. It removes what it has made, even if ctx ends.
func Run(ctx context.Context, admin *client.Client, plan Plan, onProgress func(Progress)) (Report, error) {
	slots, err := admin.OnlineSlots(ctx)
	if err != nil {
		return Report{}, err
	}
	wanted := wire.RehearsalRequest{
		Problem:            plan.Problem,
		Contestants:        plan.Contestants,
		GeneratedPasswords: plan.GeneratedPasswords,
	}
	// If this were cancelled halfway, we would not learn the name of what is to be removed.
	made, err := admin.StartRehearsal(context.WithoutCancel(ctx), wanted)
	if err != nil {
		return Report{}, err
	}

	r := newRehearsal(admin.Site, plan, made)
	defer r.http.CloseIdleConnections()
	r.play(ctx, onProgress)
	stored, listErr := admin.AllSubmissions(ctx, made.Contest)
	removeErr := remove(ctx, admin, made.Contest)
	if err := errors.Join(listErr, removeErr); err != nil {
		return Report{}, err
	}
	return r.tally.report(plan, slots, stored), nil
}

func remove(ctx context.Context, admin *client.Client, contest string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
	defer cancel()
	if err := admin.EndRehearsals(ctx, contest); err != nil {
		return fmt.Errorf("remove the rehearsal, which `quarry rehearse --clean` can try again: %w", err)
	}
	return nil
}

// rehearsal is what all its contestants share.
type rehearsal struct {
	plan  Plan
	made  wire.Rehearsal
	site  string
	http  *http.Client
	tally *tally
	// patienceEnds is set before anyone submits.
	patienceEnds time.Time
	// background has the goroutines that last until the rehearsal ends, such as those that read streams.
	background sync.WaitGroup
}

func newRehearsal(site string, plan Plan, made wire.Rehearsal) *rehearsal {
	// Each contestant keeps a connection open between requests, as a browser does.
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns = 0
	transport.MaxIdleConnsPerHost = plan.Contestants
	return &rehearsal{
		plan: plan,
		made: made,
		site: site,
		http: &http.Client{
			Transport:     transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		tally: newTally(),
	}
}

func (r *rehearsal) play(ctx context.Context, onProgress func(Progress)) {
	ctx, leave := context.WithCancel(ctx)
	defer r.background.Wait()
	defer leave()
	r.background.Go(func() {
		for sleep(ctx, 500*time.Millisecond) {
			onProgress(r.tally.progress())
		}
	})

	contestants := r.admit(ctx)
	start := time.Now()
	r.patienceEnds = start.Add(r.plan.Duration + r.plan.Patience)
	var playing sync.WaitGroup
	for i, c := range contestants {
		if c != nil {
			playing.Go(func() { c.keepTrying(ctx, start, i) })
		}
	}
	playing.Wait()
}

// admit has each contestant who is not late arrive at a random time. One who could not get in is nil.
func (r *rehearsal) admit(ctx context.Context) []*contestant {
	contestants := make([]*contestant, len(r.made.Usernames))
	var arriving sync.WaitGroup
	for i, username := range r.made.Usernames {
		arriving.Go(func() {
			c := &contestant{
				rehearsal:    r,
				username:     username,
				watchesBoard: i%contestantsPerBoardWatcher == 0,
				isLate:       i < r.plan.Late,
			}
			if c.isLate || sleep(ctx, randomUpTo(r.plan.Arrival)) && c.arrive(ctx) {
				contestants[i] = c
			}
		})
	}
	arriving.Wait()
	return contestants
}

func randomUpTo(d time.Duration) time.Duration { return rand.N(max(d, 1)) }

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
