package queue

import (
	"context"
	"time"

	"quarry/internal/worker/queue/breaker"

	"github.com/go-redis/redis_rate/v10"
)

// Rate allows Count at once, and as many again over each Period.
type Rate struct {
	Count  int
	Period time.Duration
}

// Take uses up one of what a key is allowed, or else says how long to wait for one. While Redis is
// away everything is allowed: a contest must not stop for want of a counter.
func (q *Queue) Take(ctx context.Context, key string, r Rate) (wait time.Duration) {
	var result *redis_rate.Result
	err := q.breaker.Call(ctx, func(ctx context.Context) (err error) {
		limit := redis_rate.Limit{Rate: r.Count, Burst: r.Count, Period: r.Period}
		result, err = redis_rate.NewLimiter(q.redis).Allow(ctx, q.prefix+key, limit)
		return err
	})
	if err != nil || result.Allowed > 0 {
		return 0
	}
	return max(result.RetryAfter, time.Millisecond)
}

// Reachable reports whether Redis answers.
func (q *Queue) Reachable(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, breaker.CallTimeout)
	defer cancel()
	return q.redis.Ping(ctx).Err() == nil
}
