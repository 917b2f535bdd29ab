package queue_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/worker/queue"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func open(t *testing.T, url, siteID string) *queue.Queue {
	q := testenv.Must(queue.ParseURL(url))(t).Open(siteID)
	t.Cleanup(q.Close)
	return q
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return value
}

func TestSitesOnOneRedisKeepApart(t *testing.T) {
	for name, otherDatabase := range map[string]string{"the same database": "?db=0", "another database": "?db=1"} {
		t.Run(name, func(t *testing.T) {
			url := testenv.Services(t).Site.RedisURL
			ours, theirs := open(t, url, "ours"), open(t, url+otherDatabase, "theirs")
			checkTickets(t, ours, theirs)
			checkProgress(t, ours, theirs)
			checkRateLimits(t, ours, theirs)
		})
	}
}

func checkTickets(t *testing.T, ours, theirs *queue.Queue) {
	first, second := store.Ticket{JobID: 1, Generation: 1, Queue: "c"}, store.Ticket{JobID: 2, Generation: 1, Queue: "c"}
	theirs.Send(t.Context(), []store.Ticket{second, first})
	ours.Send(t.Context(), []store.Ticket{first, second})
	for q, want := range map[*queue.Queue][2]store.Ticket{ours: {first, second}, theirs: {second, first}} {
		tickets := make(chan store.Ticket, 4)
		stop := q.Listen([]string{"c"}, 1, func(ticket store.Ticket) { tickets <- ticket })
		if got := [2]store.Ticket{receive(t, tickets), receive(t, tickets)}; got != want {
			t.Errorf("got the tickets %v, want %v", got, want)
		}
		stop()
	}
}

// checkProgress listens through two of our own repeats, between which the other site has told too.
func checkProgress(t *testing.T, ours, theirs *queue.Queue) {
	ctx, cancel := context.WithCancel(t.Context())
	var listener sync.WaitGroup
	defer listener.Wait()
	defer cancel()
	heard := make(chan queue.Stage, 100)
	listener.Go(func() { ours.HearProgress(ctx, func(_ store.Subject, p queue.Progress) { heard <- p.Stage }) })
	for q, stage := range map[*queue.Queue]queue.Stage{ours: queue.Compiling, theirs: queue.Testing} {
		teller := q.NewTeller()
		defer teller.Close()
		teller.Tell(store.Subject{SubmissionID: 1}, queue.Progress{Stage: stage})
	}
	for range 3 {
		if got := receive(t, heard); got != queue.Compiling {
			t.Errorf("heard %q from the other site", got)
		}
	}
}

func checkRateLimits(t *testing.T, ours, theirs *queue.Queue) {
	once := queue.Rate{Count: 1, Period: time.Hour}
	theirs.Take(t.Context(), "submit", once)
	if wait := ours.Take(t.Context(), "submit", once); wait != 0 {
		t.Errorf("the other site used up our allowance for %v", wait)
	}
	if ours.Take(t.Context(), "submit", once) == 0 {
		t.Error("our own allowance was not used up")
	}
}
