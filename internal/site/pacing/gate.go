package pacing

import "context"

type gateKey struct{}

// WithGate returns the context of a request that has one of the site's few turns at reading, which leave gives back.
func WithGate(ctx context.Context, leave func()) context.Context {
	return context.WithValue(ctx, gateKey{}, leave)
}

// LeaveGate is for a request that is about to wait under some other limit, and must not hold up the rest meanwhile.
func LeaveGate(ctx context.Context) {
	if leave, isHeld := ctx.Value(gateKey{}).(func()); isHeld {
		leave()
	}
}
