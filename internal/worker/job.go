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

var (
	errOtherSuspect = errors.New("this worker is running another job that has failed before")
	errUnknownKind  = errors.New("this worker is too old to know the kind of job")
)

// heldJob is a job, and the worker that holds its lease.
type heldJob struct {
	store.Job
	*worker
}

func (job heldJob) log() *slog.Logger {
	if job.SubmissionID == 0 {
		return slog.With("job", job.JobID)
	}
	return slog.With("job", job.JobID, "submission", job.SubmissionID)
}

// perform sees a claimed job through to an outcome, a retry or a hand-back. It returns how long the
// slot should rest before it claims another.
func (job heldJob) perform(parent context.Context, slot *judge.Slot) (cooldown time.Duration) {
	ctx, cancel := context.WithCancelCause(parent)
	var renewer sync.WaitGroup
	renewer.Go(func() { cancel(job.renewUntilDone(ctx)) })
	defer renewer.Wait()
	defer cancel(nil)

	failure := job.complete(ctx, slot)
	if failure == nil {
		return 0
	}
	if errors.Is(failure, store.ErrLeaseLost) || errors.Is(context.Cause(ctx), store.ErrLeaseLost) {
		job.log().Warn("another worker has taken the job over")
		return 0
	}

	var err error
	switch {
	case parent.Err() != nil:
		err = job.handBackAtShutdown(ctx)
	case errors.Is(failure, errOtherSuspect) || errors.Is(failure, errUnknownKind):
		err = job.stepAside(ctx)
	case diskFailed(failure) && job.Generation < maxHandBacks:
		err = job.handBackForDisk(ctx, failure)
		cooldown = job.Lease / 5 // or it would turn jobs down faster than other workers could take them
	default:
		err = job.retryLater(ctx, failure)
	}
	if err != nil {
		job.log().Warn("the job will be taken up when its lease runs out", "error", err)
	}
	return cooldown
}

// complete does the job and stores its outcome, or gives it up if it has failed too often.
func (job heldJob) complete(ctx context.Context, slot *judge.Slot) error {
	handler, known := handlers[job.Kind]
	if !known {
		job.log().Warn("leaving the job to another worker", "kind", job.Kind, "reason", errUnknownKind)
		return errUnknownKind
	}
	if job.Failures >= maxFailures {
		return job.retryWithTimeout(ctx, handler.giveUp(job, job.LastFailure))
	}
	finish, err := job.attempt(ctx, handler, slot)
	if err != nil {
		return err
	}
	return job.retryWithTimeout(ctx, finish)
}

// attempt keeps a bug that one job triggers from taking the jobs beside it down too.
func (job heldJob) attempt(ctx context.Context, h handler, slot *judge.Slot) (finish commit, err error) {
	if job.Failures >= suspectAfter {
		if !job.runningSuspect.TryLock() {
			return nil, errOtherSuspect
		}
		defer job.runningSuspect.Unlock()
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	return h.do(ctx, job, slot)
}

func (job heldJob) handBackAtShutdown(ctx context.Context) error {
	job.log().Info("handing the job back")
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	return job.store.ReleaseJob(ctx, job.Job)
}

// stepAside gives the job back untried, and lets those behind it go first.
func (job heldJob) stepAside(ctx context.Context) error {
	return job.retryWithTimeout(ctx, func(ctx context.Context) error {
		return job.store.DeferJob(ctx, job.Job, job.Lease/2)
	})
}

func (job heldJob) handBackForDisk(ctx context.Context, failure error) error {
	job.log().Error("this worker's disk is full or failing, so the job goes back to the queue", "error", failure)
	if job.Generation > store.FirstGeneration {
		return job.stepAside(ctx)
	}
	// The first time it keeps its place, since there may be room now that the cache has been halved.
	return job.retryWithTimeout(ctx, func(ctx context.Context) error { return job.store.ReleaseJob(ctx, job.Job) })
}

// retryLater waits twice as long after each failure.
func (job heldJob) retryLater(ctx context.Context, failure error) error {
	failures := job.Failures + 1
	job.log().Error("the job failed", "failures", failures, "error", failure)
	var delay time.Duration // after the last, all that is left is to record the judge error
	if failures < maxFailures {
		delay = (job.Lease / 10) << job.Failures
	}
	return job.retryWithTimeout(ctx, func(ctx context.Context) error {
		return job.store.RetryJob(ctx, job.Job, failure.Error(), delay)
	})
}

// renewUntilDone returns ErrLeaseLost, or nil when ctx ends. It rides out an unreachable Postgres:
// the work is still good if no sweep has taken the job by the time that Postgres is back.
func (job heldJob) renewUntilDone(ctx context.Context) error {
	for pause(ctx, job.Lease/4) {
		attempt, cancel := context.WithTimeout(ctx, job.Lease/4)
		err := job.store.RenewLease(attempt, job.Job, job.Lease)
		cancel()
		if errors.Is(err, store.ErrLeaseLost) {
			return err
		}
	}
	return nil
}
