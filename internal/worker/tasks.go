package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"quarry/internal/blob"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/store"
)

type judging struct {
	*worker
	job store.Job
}

func (j *judging) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	version, err := j.store.Version(ctx, j.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the problem: %w", err)
	}
	submission, err := j.store.Source(ctx, j.job.SubmissionID)
	if err != nil {
		return nil, fmt.Errorf("read the submission: %w", err)
	}
	report, err := slot.Judge(ctx, version.Problem, submission)
	return j.finish(report), err
}

func (j *judging) giveUp(cause string) commit { return j.finish(judge.Failure(cause)) }

func (j *judging) finish(report judge.Report) commit {
	return func(ctx context.Context) error {
		tickets, err := j.store.FinishSubmission(ctx, j.job, report)
		if err == nil {
			j.queue.Send(ctx, tickets)
			slog.Info("judged", "submission", j.job.SubmissionID, "language", j.job.Queue, "verdict", report.Verdict)
		}
		return err
	}
}

type build struct {
	*worker
	job store.Job
}

func (b *build) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	version, err := b.store.Version(ctx, b.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the package: %w", err)
	}
	slog.Info("building a problem", "problem", version.Slug)
	var result store.Build
	pkg, err := problem.Load(slot.Data.FS(ctx, version.Files))
	if err == nil {
		result.Problem, result.Warnings, err = reference.Build(ctx, slot, pkg)
	}
	if fault, ok := errors.AsType[*problem.FaultError](err); ok {
		slog.Warn("a package is at fault", "problem", version.Slug, "faults", fault)
		result.Errors = fault.Faults
		return b.finish(result), nil
	} else if err != nil {
		return nil, err
	}
	for _, id := range result.Problem.Blobs() {
		if err := b.upload(ctx, id); err != nil {
			return nil, fmt.Errorf("store test data: %w", err)
		}
	}
	return b.finish(result), nil
}

func (b *build) upload(ctx context.Context, id blob.ID) error {
	f, err := b.engine.Data.Open(ctx, id)
	if err != nil {
		return err
	}
	defer f.Close()
	return b.store.PutBlob(ctx, id, f)
}

func (b *build) giveUp(cause string) commit {
	return b.finish(store.Build{Errors: problem.Notes{{File: ".", Message: "Quarry failed to build the package: " + cause}}})
}

func (b *build) finish(result store.Build) commit {
	return func(ctx context.Context) error { return b.store.FinishBuild(ctx, b.job, result) }
}
