// Package sentforms carries a form out once, however often and to whichever web process it is sent.
//
// The first request claims the form in Postgres, and holds it under a lease while it works. A repeat waits for
// it, and is given its reply. A form that was refused is forgotten, so that it can be sent again.
//
// A reply may have a password or a session in it. It is sealed with a key that comes from the form's secret,
// which is not stored.
package sentforms

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"quarry/internal/site/refusal"
	"quarry/internal/site/seal"
	"quarry/internal/store"
)

const (
	lease        = 15 * time.Second
	pollInterval = 100 * time.Millisecond
	// maxReply is in bytes. A form with a longer one is still carried out only once.
	maxReply = 16 << 20
)

var retention = store.FormRetention{
	Lifetime:      24 * time.Hour,
	ReplyLifetime: 30 * time.Minute,
	PerUser:       200,
	ForStrangers:  20_000,
}

var (
	// ErrAlreadySent refuses a repeat whose reply cannot be given again.
	ErrAlreadySent = refusal.Conflict("already_sent")
	// ErrNotSent means that no such form has been carried out.
	ErrNotSent     = errors.New("the form has not been carried out")
	errInterrupted = refusal.Conflict("form_interrupted")
)

// Form is the same as another if both its Secret and its Content are.
type Form struct {
	UserID  int64
	Secret  string // random, and known only to its sender
	Content string // a digest of where it goes and of all that it says
}

func (f Form) id() []byte {
	id := seal.Derive(f.Secret, "id "+f.Content)
	return id[:]
}

func (f Form) key() seal.Key { return seal.Derive(f.Secret, "reply "+f.Content) }

// Service is safe for concurrent use.
type Service struct {
	Store *store.Store
}

// Once calls carryOut and returns nil, unless the form has been carried out. It then returns the reply that was
// given. carryOut returns that reply, or nil for a form that may be sent again.
func (s *Service) Once(ctx context.Context, form Form, carryOut func() []byte) (earlier []byte, err error) {
	for {
		claimed, err := s.Store.ClaimForm(ctx, form.id(), form.UserID, lease)
		if err != nil {
			return nil, err
		}
		if claimed {
			s.hold(context.WithoutCancel(ctx), form, carryOut)
			return nil, nil
		}
		earlier, err := s.Await(ctx, form)
		if !errors.Is(err, ErrNotSent) {
			return earlier, err
		}
	}
}

// Await returns a form's reply, and waits for it if the form is being carried out.
func (s *Service) Await(ctx context.Context, form Form) ([]byte, error) {
	for {
		sent, err := s.Store.SentForm(ctx, form.id(), retention.ReplyLifetime)
		switch {
		case errors.Is(err, store.ErrNotFound):
			return nil, ErrNotSent
		case err != nil:
			return nil, err
		case sent.Done && sent.Reply == nil:
			return nil, ErrAlreadySent
		case sent.Done:
			return form.key().Open(sent.Reply)
		case sent.Abandoned:
			// Nobody knows whether it took effect. Its sender is told to look, and may then send it again.
			if err := s.Store.ReleaseForm(ctx, form.id()); err != nil {
				return nil, err
			}
			return nil, errInterrupted
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// hold renews a form's lease while it is carried out, and then notes what came of it, even after a panic.
func (s *Service) hold(ctx context.Context, form Form, carryOut func() []byte) {
	var reply []byte
	var renewing sync.WaitGroup
	done := make(chan struct{})
	renewing.Go(func() { s.renewUntil(ctx, form, done) })
	defer func() {
		close(done)
		renewing.Wait()
		if err := s.settle(ctx, form, reply); err != nil {
			slog.WarnContext(ctx, "the outcome of a form was not stored", "error", err)
		}
	}()
	reply = carryOut()
}

func (s *Service) renewUntil(ctx context.Context, form Form, done <-chan struct{}) {
	for {
		select {
		case <-done:
			return
		case <-time.After(lease / 5):
			renewal, cancel := context.WithTimeout(ctx, lease)
			_ = s.Store.RenewForm(renewal, form.id(), lease) // the next may succeed in time
			cancel()
		}
	}
}

func (s *Service) settle(ctx context.Context, form Form, reply []byte) error {
	ctx, cancel := context.WithTimeout(ctx, lease)
	defer cancel()
	switch {
	case reply == nil:
		return s.Store.ReleaseForm(ctx, form.id())
	case len(reply) > maxReply:
		return s.Store.FinishForm(ctx, form.id(), nil)
	default:
		return s.Store.FinishForm(ctx, form.id(), form.key().Seal(reply))
	}
}

// ForgetOld removes the forms and the replies that need not be kept any longer.
func (s *Service) ForgetOld(ctx context.Context) error { return s.Store.ForgetForms(ctx, retention) }
