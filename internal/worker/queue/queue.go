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
	// After a conflict Redis still has the ticket, and it may be the bell that was lost.
	if err != nil && !errors.Is(err, asynq.ErrTaskIDConflict) {
		return err
	}
	return q.redis.Publish(ctx, q.prefix+bellChannel, t.Queue).Err()
}
