package queue

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"quarry/internal/store"
)

const (
	newsChannel = "progress"
	// newsInterval is the least time between a worker's messages, however fast its tests go by.
	newsInterval = 25 * time.Millisecond
	// repeatInterval is how often running work is told of again, for those who have just begun to listen.
	repeatInterval = time.Second
	// newsLifetime ends the repeats of a job that failed or was handed back.
	newsLifetime = time.Minute
)

// Stage is what a worker is doing with a job.
type Stage string

// The stages.
const (
	Running   Stage = "running"
	Compiling Stage = "compiling"
	Testing   Stage = "testing"
	Finished  Stage = "finished"
)

// Progress is how far a job has come.
type Progress struct {
	Stage Stage `json:"stage"`
	Done  int   `json:"done,omitempty"`
	Total int   `json:"total,omitempty"`
}

type news struct {
	store.Subject
	Progress
	at time.Time
}

// Teller publishes a worker's progress. Judging never waits for it, and a message may be lost.
type Teller struct {
	mu     sync.Mutex
	latest map[store.Subject]news
	wake   chan struct{}
	// Close stops it.
	Close func()
}

// NewTeller starts one.
func (q *Queue) NewTeller() *Teller {
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t := &Teller{latest: map[store.Subject]news{}, wake: make(chan struct{}, 1), Close: func() { stop(); running.Wait() }}
	running.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-t.wake:
			case <-time.After(repeatInterval):
			}
			if batch := t.take(); len(batch) > 0 {
				message, _ := json.Marshal(batch) // plain data
				attempt, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
				q.redis.Publish(attempt, q.prefix+newsChannel, message) // listeners also ask Postgres
				cancel()
				time.Sleep(newsInterval)
			}
		}
	})
	return t
}

// Tell replaces whatever was last told of a subject.
func (t *Teller) Tell(subject store.Subject, p Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest[subject] = news{subject, p, time.Now()}
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

func (t *Teller) take() (batch []news) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for subject, n := range t.latest {
		if batch = append(batch, n); n.Stage == Finished || time.Since(n.at) > newsLifetime {
			delete(t.latest, subject)
		}
	}
	return batch
}

// HearProgress calls handle with what every worker tells, until ctx ends. It rides out Redis's absence.
func (q *Queue) HearProgress(ctx context.Context, handle func(store.Subject, Progress)) {
	subscription := q.redis.Subscribe(ctx, q.prefix+newsChannel)
	context.AfterFunc(ctx, func() { subscription.Close() })
	for message := range subscription.Channel() {
		var batch []news
		_ = json.Unmarshal([]byte(message.Payload), &batch) // what is garbled tells nothing
		for _, n := range batch {
			handle(n.Subject, n.Progress)
		}
	}
}
