package worker

import (
	"context"
	"fmt"

	"quarry/internal/judge"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/store"
)

// draftHandler tries something of a package that its setter is still writing.
type draftHandler struct{}

func (h draftHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	task, err := readByID(ctx, job.worker, job.store.DraftTask, job.DraftRunID)
	if err != nil {
		return nil, fmt.Errorf("read the run of a draft: %w", err)
	}
	draft, err := verify.OpenDraft(ctx, slot.Data, task.Files, task.Request)
	if err != nil {
		return nil, err
	}
	needs, err := job.needsOfPackage(ctx, store.Version{}, draft.Package)
	if err != nil {
		return nil, fmt.Errorf("find the package's languages: %w", err)
	}
	// Its setter is waiting, and is better told that a language is missing than left to wait for it.
	needs.Optional = append(needs.Optional, needs.Required...)
	needs.Required = nil
	if task.Request.Language != "" {
		needs.Required = []string{task.Request.Language}
	}
	handBack, err := job.handBackIfLacking(ctx, task.Slug, needs)
	if err != nil || handBack != nil {
		return handBack, err
	}
	outcome, err := draft.Try(ctx, slot)
	if err != nil {
		return nil, err
	}
	return h.finish(job, outcome), nil
}

func (h draftHandler) giveUp(job heldJob, cause string) commit {
	return h.finish(job, result.DraftOutcome{Faults: ourFailure(cause)})
}

func (draftHandler) finish(job heldJob, outcome result.DraftOutcome) commit {
	return func(ctx context.Context) error { return job.store.FinishDraftRun(ctx, job.Job, outcome) }
}
