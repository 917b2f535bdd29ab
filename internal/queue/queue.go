// Package queue carries tickets from whoever queued a job to an idle worker, through asynq and
// Redis. It is the only importer of asynq.
//
// Nothing depends on it for correctness: a ticket may be lost or arrive twice, and Redis may be
// emptied or stopped at any moment. The jobs themselves are in Postgres.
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
)

const (
	taskType = "job"
	// pollInterval is how long an idle worker takes to notice a ticket, on average twice over.
	pollInterval = 20 * time.Millisecond
)

// Queue is safe for concurrent use.
type Queue struct {
	redis   *redis.Client
	client  *asynq.Client
	breaker breaker
}

// Open does not connect, so a process can start while Redis is down.
func Open(url string) (*Queue, error) {
	options, err := redis.ParseURL(url)
	if err != nil {
		// The parser's own message may quote the password.
		return nil, errors.New("REDIS_URL is not like redis://:PASSWORD@HOST:PORT/0 or unix://:PASSWORD@/PATH")
	}
	options.ContextTimeoutEnabled = true
	client := redis.NewClient(options)
	return &Queue{redis: client, client: asynq.NewClientFromRedisClient(client)}, nil
}

// Close drops the connections.
func (q *Queue) Close() { q.redis.Close() }

// Send announces jobs that have been committed. A failure is only logged, as a sweep sends again.
func (q *Queue) Send(ctx context.Context, tickets []store.Ticket) {
	for _, t := range tickets {
		id := fmt.Sprintf("%d:%d", t.JobID, t.Generation)
		err := q.breaker.call(ctx, func(ctx context.Context) error {
			_, err := q.client.EnqueueContext(ctx, asynq.NewTask(taskType, []byte(id)),
				asynq.TaskID(id), asynq.Queue(t.Queue), asynq.MaxRetry(0), asynq.Timeout(24*time.Hour))
			if errors.Is(err, asynq.ErrTaskIDConflict) { // Redis still has it
				return nil
			}
			return err
		})
		if errors.Is(err, errAway) {
			return
		} else if err != nil {
			slog.WarnContext(ctx, "Redis did not take a job, which workers will find in Postgres", "job", t.JobID, "error", err)
			return
		}
	}
}

// Listen calls handle for each ticket of the queues, at most concurrency at a time. Stopping does
// not wait for calls in progress.
func (q *Queue) Listen(queues []string, concurrency int, handle func(store.Ticket)) (stop func(), err error) {
	weights := map[string]int{}
	for _, name := range queues {
		weights[name] = 1
	}
	interval := pollInterval
	if weights[store.BuildQueue] > 0 { // polling is most of what an idle worker costs, and builds are rare and long
		interval *= 8
	}
	server := asynq.NewServerFromRedisClient(q.redis, asynq.Config{
		Concurrency: concurrency, Queues: weights, TaskCheckInterval: interval,
		ShutdownTimeout: time.Second, Logger: asynqLogger{}, LogLevel: asynq.WarnLevel,
	})
	err = server.Start(asynq.HandlerFunc(func(ctx context.Context, task *asynq.Task) error {
		var t store.Ticket
		t.Queue, _ = asynq.GetQueueName(ctx)
		if _, err := fmt.Sscanf(string(task.Payload()), "%d:%d", &t.JobID, &t.Generation); err == nil {
			handle(t)
		}
		return nil // asynq would archive a failed task, and then refuse its ID
	}))
	return server.Shutdown, err
}
