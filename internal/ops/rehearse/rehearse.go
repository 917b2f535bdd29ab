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
)

// boardShare is how many contestants there are for each who watches the board.
const boardShare = 5

// Plan is a contest to play.
type Plan struct {
	Contestants int
	Problem     string
	Programs    []client.Draft // taken in turn
	// Arrival is the time over which contestants sign in. Then each tries once per Interval, or when
	// their last verdict has come if that is later, until Duration is over.
	Arrival, Interval, Duration time.Duration
	// Patience is how long the last verdicts are waited for.
	Patience time.Duration
}

type stage struct {
	Plan
	client.Rehearsal
	site string
	http *http.Client
	*tally
}

// Run removes what it has made, even if ctx ends. It calls tell now and then with the number of
// contestants who are in, of submissions, and of verdicts.
func Run(ctx context.Context, admin *client.Client, plan Plan, tell func(connected, sent, judged int)) (r Report, err error) {
	s := &stage{Plan: plan, site: admin.Site, tally: newTally()}
	slots, err := admin.Slots(ctx)
	if err != nil {
		return r, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, plan.Contestants
	defer transport.CloseIdleConnections()
	s.http = &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

	if s.Rehearsal, err = admin.StartRehearsal(context.WithoutCancel(ctx), plan.Problem, plan.Contestants); err != nil {
		return r, err
	}
	defer func() {
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Minute)
		defer cancel()
		if endErr := admin.EndRehearsals(last, s.Contest); endErr != nil {
			err = errors.Join(err, fmt.Errorf("remove the rehearsal, which `quarry rehearse --clean` can try again: %w", endErr))
		}
	}()
	s.play(ctx, tell)
	stored, err := admin.AllSubmissions(ctx, s.Contest)
	return s.report(plan, slots, stored), err
}

func (s *stage) play(ctx context.Context, tell func(connected, sent, judged int)) {
	ctx, leave := context.WithCancel(ctx)
	var background, arriving, playing sync.WaitGroup
	defer background.Wait()
	defer leave()
	background.Go(func() {
		for pause(ctx, 500*time.Millisecond) {
			tell(s.counts())
		}
	})
	contestants := make([]*contestant, len(s.Usernames))
	for i, name := range s.Usernames {
		arriving.Go(func() {
			c := &contestant{stage: s, name: name}
			if pause(ctx, spread(s.Arrival)) && c.arrive(ctx, &background, i%boardShare == 0) {
				contestants[i] = c
			}
		})
	}
	arriving.Wait()
	start := time.Now()
	end := start.Add(s.Duration)
	timer := time.AfterFunc(s.Duration+s.Patience, leave)
	defer timer.Stop()
	for i, c := range contestants {
		playing.Go(func() {
			for n, next := i, start.Add(spread(min(s.Interval, s.Duration))); c != nil && next.Before(end) && pause(ctx, time.Until(next)); n++ {
				c.try(ctx, s.Programs[n%len(s.Programs)])
				next = later(next.Add(s.Interval), time.Now())
			}
		})
	}
	playing.Wait()
}

func spread(d time.Duration) time.Duration { return rand.N(max(d, 1)) }

func later(a, b time.Time) time.Time { return a.Add(max(b.Sub(a), 0)) }

// pause reports whether d passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
