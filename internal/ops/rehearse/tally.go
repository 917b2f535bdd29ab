package rehearse

import (
	"context"
	"errors"
	"sync"
	"time"
)

// tally is what the contestants have seen so far. It is safe for concurrent use.
type tally struct {
	mu           sync.Mutex
	connected    int
	waits        map[string][]time.Duration // by kind of step
	errors       map[string]int             // by kind of step and cause
	acknowledged map[string]bool            // by submission's ID

	firstSent        time.Time
	lastAcknowledged time.Time
	lastVerdict      time.Time
}

func newTally() *tally {
	return &tally{
		waits:        map[string][]time.Duration{},
		errors:       map[string]int{},
		acknowledged: map[string]bool{},
	}
}

func (t *tally) addConnection() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.connected++
}

func (t *tally) addWait(kind string, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.waits[kind] = append(t.waits[kind], took)
	switch kind {
	case Result:
		t.waits[Page] = append(t.waits[Page], took)
	case LateSignIn:
		t.waits[SignIn] = append(t.waits[SignIn], took)
	case Verdict:
		t.lastVerdict = time.Now()
	}
}

// addError ignores an error once the rehearsal's context has ended, since our own leaving caused it.
func (t *tally) addError(ctx context.Context, kind string, err error) {
	if ctx.Err() != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.errors[kind+": "+rootCause(err).Error()]++
}

// rootCause drops the addresses from an error, so that like ones are counted together.
func rootCause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func (t *tally) addSubmission(id string, sentAt, acknowledgedAt time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.acknowledged[id] = true
	if t.firstSent.IsZero() || sentAt.Before(t.firstSent) {
		t.firstSent = sentAt
	}
	if acknowledgedAt.After(t.lastAcknowledged) {
		t.lastAcknowledged = acknowledgedAt
	}
}

func (t *tally) progress() Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return Progress{Connected: t.connected, Sent: len(t.acknowledged), Judged: len(t.waits[Verdict])}
}
