// Package queue carries tickets from whoever queued a job to an idle worker, through asynq and
// Redis. It is the only importer of asynq.
//
// Nothing depends on it for correctness: a ticket may be lost or arrive twice, and Redis may be
// emptied or stopped at any moment. The jobs themselves are in Postgres.
//
// Sites may share a Redis. Every queue, channel and counter has its site's ID in its name, since a
// database number would not keep channels apart.
package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"quarry/internal/store"
	"quarry/internal/worker/queue/breaker"
)

const (
	taskType = "job"
	// ticketFormat spells a job's ID and generation, as both the ID and the payload of a task.
	ticketFormat = "%d:%d"
	// pollInterval is how often an idle worker looks for a ticket.
	pollInterval = 20 * time.Millisecond
)

// Server is where Redis is.
type Server struct{ options redis.Options }

// ParseURL reads REDIS_URL.
func ParseURL(url string) (*Server, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, errors.New("REDIS_URL is not like redis://:PASSWORD@HOST:PORT/0 or unix://:PASSWORD@/PATH")
	}
	options.ContextTimeoutEnabled = true
	return &Server{options: *options}, nil
}

// Queue is one site's part of a Redis. It is safe for concurrent use.
type Queue struct {
	redis   *redis.Client
	client  *asynq.Client
	prefix  string // of every name
	breaker *breaker.Breaker
}

// Open does not connect, so a process can start while Redis is down.
func (s *Server) Open(siteID string) *Queue {
	options := s.options
	client := redis.NewClient(&options)
	return &Queue{
		redis:   client,
		client:  asynq.NewClientFromRedisClient(client),
		prefix:  "quarry:" + siteID + ":",
		breaker: breaker.New(),
	}
}

// Close drops the connections.
func (q *Queue) Close() { q.redis.Close() }

// Send announces jobs that have been committed. A failure is only logged, as a sweep sends again.
func (q *Queue) Send(ctx context.Context, tickets []store.Ticket) {
	for _, t := range tickets {
		err := q.breaker.Call(ctx, func(ctx context.Context) error { return q.enqueue(ctx, t) })
		if errors.Is(err, breaker.ErrNotTried) {
			return
		}
		if err != nil {
			slog.WarnContext(ctx, "Redis did not take a job, which workers will find in Postgres",
				"job", t.JobID, "error", err)
			return
		}
	}
}

func (q *Queue) enqueue(ctx context.Context, t store.Ticket) error {
	id := fmt.Sprintf(ticketFormat, t.JobID, t.Generation)
	_, err := q.client.EnqueueContext(ctx, asynq.NewTask(taskType, []byte(id)),
		asynq.TaskID(id), asynq.Queue(q.prefix+t.Queue), asynq.MaxRetry(0), asynq.Timeout(24*time.Hour))
	if errors.Is(err, asynq.ErrTaskIDConflict) { // Redis still has the ticket
		return nil
	}
	return err
}

// Listen calls handle for each ticket of the queues, at most concurrency at a time. Stopping does
// not wait for calls in progress.
func (q *Queue) Listen(queues []string, concurrency int, handle func(store.Ticket)) (stop func(), err error) {
	weights := map[string]int{}
	for _, name := range queues {
		weights[q.prefix+name] = 1
	}
	interval := pollInterval
	// Polling is most of what an idle worker costs, and builds are rare and long.
	if slices.Contains(queues, store.BuildQueue) {
		interval *= 8
	}
	server := asynq.NewServerFromRedisClient(q.redis, asynq.Config{
		Concurrency:       concurrency,
		Queues:            weights,
		TaskCheckInterval: interval,
		ShutdownTimeout:   time.Second,
		Logger:            asynqLogger{},
		LogLevel:          asynq.WarnLevel,
	})
	err = server.Start(asynq.HandlerFunc(func(ctx context.Context, task *asynq.Task) error {
		if ticket, ok := q.readTicket(ctx, task); ok {
			handle(ticket)
		}
		return nil // asynq would archive a failed task, and then refuse its ID
	}))
	if err != nil {
		return nil, err
	}
	return server.Shutdown, nil
}

func (q *Queue) readTicket(ctx context.Context, task *asynq.Task) (store.Ticket, bool) {
	name, _ := asynq.GetQueueName(ctx) // a handler's context always has it
	t := store.Ticket{Queue: strings.TrimPrefix(name, q.prefix)}
	_, err := fmt.Sscanf(string(task.Payload()), ticketFormat, &t.JobID, &t.Generation)
	return t, err == nil
}
