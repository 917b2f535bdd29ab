package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"quarry/internal/judge"
	"quarry/internal/store"
)

// maxFailures is how often a job may fail or lose its worker before it ends as a judge error.
const maxFailures = 5

// suspectAfter is how many failures make a job a suspect, of which a worker runs one at a time. The
// jobs that died beside a killer are taken back with it, and would otherwise follow it to the end.
const suspectAfter = 2

// maxHandBacks is how often a job changes hands before a bad disk counts against it: no disk may fit it.
const maxHandBacks = 30

// commit stores a job's outcome. It is called again if Postgres cannot be reached.
type commit func(context.Context) error

// task is the kind of work that a job asks for.
type task interface {
	do(context.Context, *judge.Slot) (commit, error)
	giveUp(cause string) commit
}

// perform sees a claimed job through to an outcome, a retry or a hand-back. It returns how long the
// slot should rest before it claims another.
func (w *worker) perform(parent context.Context, slot *judge.Slot, job store.Job) (rest time.Duration) {
	log := slog.With("job", job.JobID)
	var t task = &build{worker: w, job: job}
	if job.SubmissionID != 0 {
		t, log = &judging{w, job}, log.With("submission", job.SubmissionID)
	} else if job.TrialID != 0 {
		t = &trial{w, job}
	}
	ctx, cancel := context.WithCancelCause(parent)
	var renewer sync.WaitGroup
	renewer.Go(func() { cancel(w.renewUntilDone(ctx, job)) })
	defer renewer.Wait()
	defer cancel(nil)

	finish, err := t.giveUp(job.LastFailure), error(nil)
	if job.Failures < maxFailures {
		finish, err = w.attempt(ctx, t, slot, job)
	}
	if err == nil {
		err = w.persist(ctx, finish)
	}
	stepAside := func(ctx context.Context) error { return w.store.DeferJob(ctx, job, w.Lease/2) }
	switch {
	case err == nil:
		return 0
	case errors.Is(err, store.ErrLeaseLost) || errors.Is(context.Cause(ctx), store.ErrLeaseLost):
		log.Warn("another worker has taken the job over")
		return 0
	case parent.Err() != nil:
		log.Info("handing the job back")
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		err = w.store.ReleaseJob(last, job)
	case errors.Is(err, errOtherSuspect):
		err = w.persist(ctx, stepAside)
	case diskFailed(err) && job.Generation < maxHandBacks:
		log.Error("this worker's disk is full or failing, so the job goes back to the queue", "error", err)
		rest = w.Lease / 5 // or it would turn jobs down faster than other workers could take them
		if job.Generation == store.FirstGeneration {
			// It keeps its place, since there may be room now that the cache is halved.
			stepAside = func(ctx context.Context) error { return w.store.ReleaseJob(ctx, job) }
		}
		err = w.persist(ctx, stepAside)
	default:
		log.Error("the job failed", "failures", job.Failures+1, "error", err)
		cause, delay := err.Error(), w.Lease/10<<min(job.Failures, maxFailures)
		if job.Failures+1 >= maxFailures {
			delay = 0 // all that is left is to record the judge error
		}
		err = w.persist(ctx, func(ctx context.Context) error { return w.store.RetryJob(ctx, job, cause, delay) })
	}
	if err != nil {
		log.Warn("the job will be taken up when its lease runs out", "error", err)
	}
	return rest
}

var errOtherSuspect = errors.New("this worker is running another job that has failed before")

// attempt keeps a bug that one job triggers from taking the jobs beside it down too.
func (w *worker) attempt(ctx context.Context, t task, slot *judge.Slot, job store.Job) (finish commit, err error) {
	if job.Failures >= suspectAfter {
		if !w.suspect.TryLock() {
			return nil, errOtherSuspect
		}
		defer w.suspect.Unlock()
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	return t.do(ctx, slot)
}

// renewUntilDone returns ErrLeaseLost, or nil when ctx ends. It rides out an unreachable Postgres:
// the work is still good if no sweep has taken the job by the time that Postgres is back.
func (w *worker) renewUntilDone(ctx context.Context, job store.Job) error {
	for pause(ctx, w.Lease/4) {
		attempt, cancel := context.WithTimeout(ctx, w.Lease/4)
		err := w.store.RenewLease(attempt, job, w.Lease)
		cancel()
		if errors.Is(err, store.ErrLeaseLost) {
			return err
		}
	}
	return nil
}
