package queue

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"quarry/internal/store"
)

const (
	// bellChannel is told the name of a queue whenever a ticket is put in it.
	bellChannel = "tickets"
	// pollInterval is how often a listener that is awake looks for a ticket.
	pollInterval = 20 * time.Millisecond
	// restAfter is how long a listener stays awake with nothing to do.
	restAfter = 500 * time.Millisecond
	// restartAfter is how long the bell must have been silent for starting again to cost less than it saves.
	restartAfter = 100 * time.Millisecond
)

// listener takes tickets from asynq. That can only poll its queues, which would be most of what an idle worker
// costs. So its server runs only while there are tickets, and is started again by the bell.
type listener struct {
	*Queue
	queues      []string
	concurrency int
	handle      func(store.Ticket)

	server   *asynq.Server // nil while it rests
	lastRing time.Time
	handling atomic.Int64 // tickets, now
	wasBusy  atomic.Bool  // since the last look
	stopping sync.WaitGroup
}

// Listen calls handle for each ticket of the queues, at most concurrency at a time. Stopping does
// not wait for calls in progress.
func (q *Queue) Listen(queues []string, concurrency int, handle func(store.Ticket)) (stop func()) {
	l := &listener{Queue: q, queues: queues, concurrency: concurrency, handle: handle}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { l.run(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

func (l *listener) run(ctx context.Context) {
	defer l.stopping.Wait()
	defer l.rest()
	subscription := l.redis.Subscribe(ctx, l.prefix+bellChannel)
	defer subscription.Close()
	bell := subscription.ChannelWithSubscriptions()
	var nextLook <-chan time.Time // nil while it rests
	for {
		select {
		case <-ctx.Done():
			return
		case ring := <-bell:
			if l.isWokenBy(ring) {
				l.wake()
				nextLook = time.After(restAfter)
			}
		case <-nextLook:
			if l.wasBusy.Swap(false) || l.handling.Load() > 0 {
				nextLook = time.After(restAfter)
			} else {
				l.rest()
				nextLook = nil
			}
		}
	}
}

// isWokenBy is also true of the news that a subscription has begun, since the bell may have rung before it.
func (l *listener) isWokenBy(ring any) bool {
	message, isMessage := ring.(*redis.Message)
	return !isMessage || slices.Contains(l.queues, message.Payload)
}

// wake replaces a server that is idle, since a new one looks at once, and that one only at its next poll.
func (l *listener) wake() {
	if l.handling.Load() == 0 && time.Since(l.lastRing) > restartAfter {
		l.rest()
	}
	l.lastRing = time.Now()
	if l.server != nil {
		return
	}
	weights := map[string]int{}
	for _, name := range l.queues {
		weights[l.prefix+name] = 1
	}
	server := asynq.NewServerFromRedisClient(l.redis, asynq.Config{
		Concurrency:       l.concurrency,
		Queues:            weights,
		TaskCheckInterval: pollInterval,
		ShutdownTimeout:   time.Second,
		Logger:            asynqLogger{},
		LogLevel:          asynq.WarnLevel,
	})
	if err := server.Start(l); err != nil {
		slog.Error("could not listen for tickets, so jobs will be found in Postgres", "error", err)
		return
	}
	l.server = server
}

// rest does not wait for the server to stop, so that the bell can start another at once.
func (l *listener) rest() {
	if l.server != nil {
		l.stopping.Go(l.server.Shutdown)
		l.server = nil
	}
}

// ProcessTask never fails, since asynq would archive the task, and then refuse its ID.
func (l *listener) ProcessTask(ctx context.Context, task *asynq.Task) error {
	l.handling.Add(1)
	defer l.handling.Add(-1)
	defer l.wasBusy.Store(true)
	if ticket, ok := l.readTicket(ctx, task); ok {
		l.handle(ticket)
	}
	return nil
}

func (l *listener) readTicket(ctx context.Context, task *asynq.Task) (store.Ticket, bool) {
	name, _ := asynq.GetQueueName(ctx) // a handler's context always has it
	t := store.Ticket{Queue: strings.TrimPrefix(name, l.prefix)}
	_, err := fmt.Sscanf(string(task.Payload()), ticketFormat, &t.JobID, &t.Generation)
	return t, err == nil
}
