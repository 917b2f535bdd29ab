package client

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// answerTime bounds one try of a request, other than a transfer or a stream.
const answerTime = 30 * time.Second

// How long a request is repeated for, after a failure that may pass.
const (
	noRetry        time.Duration = 0
	retryBriefly                 = time.Second
	retryPatiently               = 2 * time.Minute
)

// call sends a request as often as it takes, within retryFor, and decodes the answer.
func call[T any](ctx context.Context, c *Client, r request, body []byte, retryFor time.Duration) (T, error) {
	try := func() (T, error) {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.patience, answerTime))
		defer cancel()
		var answer, none T
		err := c.exchange(ctx, r, bytes.NewReader(body), &answer)
		switch {
		case err == nil:
			return answer, nil
		case retryFor == noRetry || !MayPass(err):
			return none, backoff.Permanent(err)
		default:
			return none, err
		}
	}
	notify := func(error, time.Duration) {
		if retryFor == retryPatiently && c.Retrying != nil {
			c.Retrying()
		}
	}
	return backoff.Retry(ctx, try,
		backoff.WithBackOff(growingPauses()),
		backoff.WithMaxElapsedTime(retryFor),
		backoff.WithNotify(notify),
	)
}

func growingPauses() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval:     200 * time.Millisecond,
		RandomizationFactor: 0.5,
		Multiplier:          2,
		MaxInterval:         5 * time.Second,
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
