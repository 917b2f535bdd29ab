package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/store"
)

// buildHandler turns a version's package into a problem that can be judged, and checks it.
type buildHandler struct{}

func (h buildHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	version, err := job.readVersion(ctx)
	if err != nil {
		return nil, err
	}
	finish, err := h.build(ctx, job, slot, version)
	// What is wrong with a package would be so again, and is not retried.
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return h.finish(job, nil, result.NewVerification(fault.Faults, version.Warnings)), nil
	}
	return finish, err
}

func (h buildHandler) build(ctx context.Context, job heldJob, slot *judge.Slot, version store.Version) (commit, error) {
	pkg, err := problem.Load(slot.Data.FS(ctx, version.Files))
	if err != nil {
		return nil, err
	}
	needs, err := job.needsOfPackage(ctx, version, pkg)
	if err != nil {
		return nil, fmt.Errorf("find the package's languages: %w", err)
	}
	handBack, err := job.handBackIfLacking(ctx, version.Slug, needs)
	if err != nil || handBack != nil {
		return handBack, err
	}

	slog.Info("building a problem", "problem", version.Slug)
	progress := job.reportProgress(ctx)
	built, report, err := buildPackage(ctx, slot, version, pkg, progress)
	if err != nil {
		return nil, err
	}
	if built != nil {
		if err := job.storeTestData(ctx, built, progress); err != nil {
			return nil, err
		}
	}
	return h.finish(job, built, report), nil
}

// buildPackage returns no problem if the package is not sound.
func buildPackage(
	ctx context.Context, slot *judge.Slot, version store.Version, pkg *problem.Package, progress reference.Progress,
) (*problem.Problem, result.Verification, error) {
	if !version.Bundled {
		pkg.Warnings = slices.Concat(version.Warnings, pkg.Warnings)
		return verify.Package(ctx, slot, pkg, progress)
	}
	// A bundled package's solutions are checked with the release, and would slow a first start.
	built, warnings, err := reference.Build(ctx, slot, pkg, progress)
	if err != nil {
		return nil, result.Verification{}, err
	}
	return built, result.NewVerification(nil, warnings), nil
}

func (h buildHandler) giveUp(job heldJob, cause string) commit {
	return h.finish(job, nil, result.NewVerification(ourFailure(cause), nil))
}

// ourFailure tells a setter that their package is not to blame.
func ourFailure(cause string) result.Findings {
	return result.Findings{{File: ".", Message: i18n.Say("worker.build_failed", "cause", cause)}}
}

func (buildHandler) finish(job heldJob, built *problem.Problem, report result.Verification) commit {
	return func(ctx context.Context) error { return job.store.FinishBuild(ctx, job.Job, built, report) }
}

func (job heldJob) readVersion(ctx context.Context) (store.Version, error) {
	version, err := readByID(ctx, job.worker, job.store.Version, job.VersionID)
	if err != nil {
		return store.Version{}, fmt.Errorf("read the package: %w", err)
	}
	return version, nil
}

// progressInterval is the least time between two reports within one step.
const progressInterval = 200 * time.Millisecond

// reportProgress returns what keeps the version's page up to date.
func (job heldJob) reportProgress(ctx context.Context) reference.Progress {
	var reported time.Time
	return func(done, total int, step i18n.Message) {
		if done > 0 && time.Since(reported) <= progressInterval {
			return
		}
		reported = time.Now()
		// If it fails, the work goes on without.
		_ = job.store.SetProgress(ctx, job.Job, store.Progress{Done: done, Total: total, Step: step})
	}
}

func (job heldJob) storeTestData(ctx context.Context, built *problem.Problem, progress reference.Progress) error {
	report := func(done, total int) { progress(done, total, i18n.Say("worker.storing_data")) }
	return job.retryThroughOutage(ctx, func() error {
		return job.store.PutBlobs(ctx, job.engine.Data, built.Blobs(), report)
	})
}
