package site

import (
	"context"
	"errors"
	"time"
)

const tidyInterval = time.Minute

// Tidy removes what is kept only for a time. Every process does so by itself, once a minute.
func (s *Site) Tidy(ctx context.Context) error {
	return errors.Join(
		s.SentForms.ForgetOld(ctx),
		s.Mail.ForgetExpired(ctx),
		s.Secrets.ForgetExpired(ctx),
		s.Enrolment.ForgetExpired(ctx),
	)
}

func (s *Site) tidyUntilDone(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(tidyInterval):
			_ = s.Tidy(ctx) // after a failure, the next round catches up
		}
	}
}
