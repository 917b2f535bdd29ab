package worker

import (
	"context"
	"fmt"
	"log/slog"

	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

type judging struct {
	*worker
	job store.Job
}

func (j *judging) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	p, err := read(ctx, j.worker, j.store.Built, j.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the problem: %w", err)
	}
	submission, err := read(ctx, j.worker, j.store.Source, j.job.SubmissionID)
	if err != nil {
		return nil, fmt.Errorf("read the submission: %w", err)
	}
	if !submission.TimeFactors {
		p.Limits.TimeFactors = nil
	}
	j.tell(queue.Progress{Stage: queue.Compiling})
	report, err := slot.JudgeWith(ctx, p, submission.Submission, judge.Options{Progress: func(done, total int) {
		j.tell(queue.Progress{Stage: queue.Testing, Done: done, Total: total})
	}})
	return j.finish(report), err
}

func (j *judging) tell(p queue.Progress) {
	if j.job.RejudgeID == 0 { // which nobody is waiting to see, and may never count
		j.news.Tell(store.Subject{SubmissionID: j.job.SubmissionID}, p)
	}
}

func (j *judging) giveUp(cause string) commit { return j.finish(result.Failure(cause)) }

func (j *judging) finish(report result.Report) commit {
	return func(ctx context.Context) error {
		tickets, err := j.store.FinishSubmission(ctx, j.job, report)
		if err == nil {
			j.tell(queue.Progress{Stage: queue.Finished})
			j.queue.Send(ctx, tickets)
			slog.Info("judged", "submission", j.job.SubmissionID, "language", j.job.Queue, "verdict", report.Verdict)
		}
		return err
	}
}
