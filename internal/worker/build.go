package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/store"
)

// build makes and checks a version, or tries the mutants of one that is ready.
type build struct {
	*worker
	job      store.Job
	reported time.Time
}

func (b *build) progress(ctx context.Context) reference.Progress {
	return func(done, total int, step result.Message) {
		if time.Since(b.reported) > 200*time.Millisecond || done == 0 {
			b.reported = time.Now()
			_ = b.store.SetProgress(ctx, b.job, store.Progress{Done: done, Total: total, Step: step}) // the build goes on without
		}
	}
}

func (b *build) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	version, err := read(ctx, b.worker, b.store.Version, b.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the package: %w", err)
	}
	finish, err := b.doVersion(ctx, slot, version)
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return b.fail(fault.Faults, version.Warnings), nil
	}
	return finish, err
}

func (b *build) doVersion(ctx context.Context, slot *judge.Slot, version store.Version) (commit, error) {
	pkg, err := problem.Load(slot.Data.FS(ctx, version.Files))
	if err != nil {
		return nil, err
	}
	if wait, err := b.awaitLanguages(ctx, version, pkg); wait != nil || err != nil {
		return wait, err
	}
	if version.Problem != nil {
		mutants, err := verify.Mutate(ctx, slot, pkg, version.Problem, b.progress(ctx))
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context) error { return b.store.FinishMutants(ctx, b.job, *mutants) }, nil
	}
	slog.Info("building a problem", "problem", version.Slug)
	var p *problem.Problem
	var report result.Verification
	if version.Bundled { // its solutions are checked with the release, and would slow a first start
		var warnings result.Findings
		p, warnings, err = reference.Build(ctx, slot, pkg, b.progress(ctx))
		report = result.NewVerification(nil, warnings)
	} else {
		pkg.Warnings = slices.Concat(version.Warnings, pkg.Warnings)
		p, report, err = verify.Package(ctx, slot, pkg, b.progress(ctx))
	}
	if err != nil {
		return nil, err
	}
	if p != nil {
		if err := b.upload(ctx, p.Blobs()); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context) error { return b.store.FinishBuild(ctx, b.job, p, report) }, nil
}

func (b *build) upload(ctx context.Context, ids []blob.ID) error {
	progress := b.progress(ctx)
	return b.outlast(ctx, func() error {
		return b.store.PutBlobs(ctx, b.engine.Data, ids, func(done, total int) { progress(done, total, result.Say("worker.storing_data")) })
	})
}

func (b *build) giveUp(cause string) commit {
	return b.fail(result.Findings{{File: ".", Message: result.Say("worker.build_failed", "cause", cause)}}, nil)
}

func (b *build) fail(faults, warnings result.Findings) commit {
	return func(ctx context.Context) error {
		report := result.NewVerification(faults, warnings)
		err := b.store.FinishBuild(ctx, b.job, nil, report)
		if errors.Is(err, store.ErrNotFound) { // the version is built, so the job was for its mutants
			err = b.store.FinishMutants(ctx, b.job, result.Mutants{Error: report.Errors.Message(), Survivors: []result.Mutant{}})
		}
		return err
	}
}
