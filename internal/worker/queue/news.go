package queue

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"quarry/internal/store"
	"quarry/internal/worker/queue/breaker"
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
	t := &Teller{
		latest: map[store.Subject]news{},
		wake:   make(chan struct{}, 1),
		Close: func() {
			stop()
			running.Wait()
		},
	}
	running.Go(func() { q.relay(ctx, t) })
	return t
}

// relay publishes what t is told until ctx ends, and then once more.
func (q *Queue) relay(ctx context.Context, t *Teller) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-t.wake:
		case <-time.After(repeatInterval):
		}
		if batch := t.nextBatch(); len(batch) > 0 {
			q.publish(ctx, batch)
			time.Sleep(newsInterval)
		}
	}
}

// publish ignores a failure, since listeners also ask Postgres.
func (q *Queue) publish(ctx context.Context, batch []news) {
	message, _ := json.Marshal(batch) // plain data always encodes
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), breaker.CallTimeout)
	defer cancel()
	q.redis.Publish(ctx, q.prefix+newsChannel, message)
}

// Tell replaces whatever was last told of a subject.
func (t *Teller) Tell(subject store.Subject, p Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest[subject] = news{Subject: subject, Progress: p, at: time.Now()}
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// nextBatch is the latest news of every job. What needs no repeating is then forgotten.
func (t *Teller) nextBatch() (batch []news) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for subject, n := range t.latest {
		batch = append(batch, n)
		if n.Stage == Finished || time.Since(n.at) > newsLifetime {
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
