package worker

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"syscall"

	"quarry/internal/base/blob"
	"quarry/internal/store"
)

// retryThroughOutage repeats a call until Postgres answers it, or ctx ends. An outage says nothing about a job,
// so it must not use up one of the job's failures.
func (w *worker) retryThroughOutage(ctx context.Context, call func() error) error {
	for {
		err := call()
		_, local := errors.AsType[*fs.PathError](err) // whose errno would pass for a network's error
		if local || !store.Unavailable(err) || !pause(ctx, w.Lease/10) {
			return err
		}
	}
}

// retryWithTimeout is retryThroughOutage for a short call, which is tried again if it hangs.
func (w *worker) retryWithTimeout(ctx context.Context, call func(context.Context) error) error {
	return w.retryThroughOutage(ctx, func() error {
		attempt, cancel := context.WithTimeout(ctx, w.Lease)
		defer cancel()
		return call(attempt)
	})
}

// read is retryWithTimeout for one of the store's methods that look something up.
func read[T any](ctx context.Context, w *worker, get func(context.Context) (T, error)) (found T, err error) {
	err = w.retryWithTimeout(ctx, func(ctx context.Context) (err error) {
		found, err = get(ctx)
		return err
	})
	return found, err
}

// readByID is read for a method that takes an ID.
func readByID[T any](ctx context.Context, w *worker, get func(context.Context, int64) (T, error), id int64) (T, error) {
	return read(ctx, w, func(ctx context.Context) (T, error) { return get(ctx, id) })
}

// fetch supplies the cache, and carries on after an outage.
func (w *worker) fetch(ctx context.Context, id blob.ID, out io.Writer) error {
	r := &resumer{out: out}
	return w.retryThroughOutage(ctx, func() error {
		r.skip = r.written
		return w.store.FetchBlob(ctx, id, r)
	})
}

// resumer drops the start of a download that has begun again.
type resumer struct {
	out           io.Writer
	written, skip int64
}

func (r *resumer) Write(p []byte) (int, error) {
	skipped := min(r.skip, int64(len(p)))
	r.skip -= skipped
	n, err := r.out.Write(p[skipped:])
	r.written += int64(n)
	return int(skipped) + n, err
}

// diskFailed reports whether an error is one of this host's disk, which another worker would not have.
func diskFailed(err error) bool {
	errno, _ := errors.AsType[syscall.Errno](err)
	return slices.Contains([]syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EROFS, syscall.EIO}, errno)
}
