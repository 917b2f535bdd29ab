package worker

import (
	"context"
	"fmt"
	"log/slog"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// judgeHandler judges a submission.
type judgeHandler struct {
	// silent is for a rejudge, whose progress nobody is waiting to see, and whose result may never count.
	silent bool
}

func (h judgeHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	p, err := job.readProblem(ctx)
	if err != nil {
		return nil, err
	}
	source, err := job.readSource(ctx, job.SubmissionID)
	if err != nil {
		return nil, err
	}
	if !source.TimeFactors {
		p.Limits.TimeFactors = nil
	}
	h.announce(job, queue.Progress{Stage: queue.Compiling})
	announceTests := func(done, total int) {
		if done == 0 && source.Format.Traits().Sealed && !h.silent {
			// If this fails, its author learns the same from the result.
			_ = job.store.NoteCompiled(ctx, job.SubmissionID)
		}
		h.announce(job, queue.Progress{Stage: queue.Testing, Done: done, Total: total})
	}
	submission := judge.Submission{Language: source.Language, Source: source.Source}
	options := judge.Options{Progress: announceTests}
	if !h.silent && !source.TestsInOrder {
		options.Spare = job.judging.lend
	}
	report, err := slot.JudgeWith(ctx, p, submission, options)
	if err != nil {
		return nil, err
	}
	return h.finish(job, report), nil
}

func (h judgeHandler) giveUp(job heldJob, cause string) commit {
	return h.finish(job, result.Failure(cause))
}

func (h judgeHandler) finish(job heldJob, report result.Report) commit {
	return func(ctx context.Context) error {
		admitted, err := job.store.FinishSubmission(ctx, job.Job, report)
		if err != nil {
			return err
		}
		h.announce(job, queue.Progress{Stage: queue.Finished})
		job.queue.Send(ctx, admitted)
		slog.Info("judged", "submission", job.SubmissionID, "language", job.Queue, "verdict", report.Verdict)
		return nil
	}
}

func (h judgeHandler) announce(job heldJob, progress queue.Progress) {
	if !h.silent {
		job.news.Tell(store.Subject{SubmissionID: job.SubmissionID}, progress)
	}
}

// readProblem returns a copy of the job's version that is the caller's own.
func (job heldJob) readProblem(ctx context.Context) (*problem.Problem, error) {
	p, err := readByID(ctx, job.worker, job.store.BuiltProblem, job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the problem: %w", err)
	}
	return p, nil
}

// readSubmission also says whether its contest gives slow languages their longer limits.
func (job heldJob) readSubmission(ctx context.Context, id int64) (_ judge.Submission, timeFactors bool, _ error) {
	source, err := job.readSource(ctx, id)
	return judge.Submission{Language: source.Language, Source: source.Source}, source.TimeFactors, err
}

func (job heldJob) readSource(ctx context.Context, id int64) (store.Source, error) {
	source, err := readByID(ctx, job.worker, job.store.Source, id)
	if err != nil {
		return store.Source{}, fmt.Errorf("read the submission: %w", err)
	}
	return source, nil
}
