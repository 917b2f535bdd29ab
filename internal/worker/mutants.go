package worker

import (
	"context"
	"errors"
	"slices"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
)

// mutantsHandler measures a ready version's tests by the faulty copies of its solver that they catch.
type mutantsHandler struct{}

func (h mutantsHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	finish, err := h.try(ctx, job, slot)
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return h.fail(job, fault.Faults), nil
	}
	return finish, err
}

func (h mutantsHandler) try(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	version, err := job.readVersion(ctx)
	if err != nil {
		return nil, err
	}
	pkg, err := problem.Load(slot.Data.FS(ctx, version.Files))
	if err != nil {
		return nil, err
	}
	// Mutants are judged as submissions are, and need the same languages.
	required := slices.Compact(slices.Sorted(slices.Values(version.Problem.Needs())))
	handBack, err := job.handBackIfLacking(ctx, version.Slug, reference.Needs{Required: required})
	if err != nil || handBack != nil {
		return handBack, err
	}
	mutants, err := verify.Mutate(ctx, slot, pkg, version.Problem, job.reportProgress(ctx))
	if err != nil {
		return nil, err
	}
	return h.finish(job, *mutants), nil
}

func (h mutantsHandler) giveUp(job heldJob, cause string) commit {
	return h.fail(job, ourFailure(cause))
}

func (h mutantsHandler) fail(job heldJob, faults result.Findings) commit {
	// This bounds how many are kept, as it does for a build.
	kept := result.NewVerification(faults, nil).Errors
	return h.finish(job, result.Mutants{Error: kept.Message(), Survivors: []result.Mutant{}})
}

func (mutantsHandler) finish(job heldJob, mutants result.Mutants) commit {
	return func(ctx context.Context) error { return job.store.FinishMutants(ctx, job.Job, mutants) }
}
