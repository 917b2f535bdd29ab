package worker

import (
	"context"
	"fmt"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/store"
	"quarry/internal/textenc"
)

type trial struct {
	*worker
	job store.Job
}

func (t *trial) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	p, err := t.store.Built(ctx, t.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the problem: %w", err)
	}
	asked, err := t.store.Trial(ctx, t.job.TrialID)
	if err != nil {
		return nil, fmt.Errorf("read the trial: %w", err)
	}
	if asked.Kind == store.ProbeTrial {
		return t.probe(ctx, slot, p, asked.Request)
	}
	submission, err := t.store.Source(ctx, asked.SubmissionID)
	if err != nil {
		return nil, fmt.Errorf("read the submission: %w", err)
	}
	found, err := slot.Stress(ctx, p, submission.Submission)
	return t.finish(store.TrialResult{Stress: &found}), err
}

func (t *trial) probe(ctx context.Context, slot *judge.Slot, p *problem.Problem, request store.TrialRequest) (commit, error) {
	args, err := p.Puzzle.ParseArgs(request.Args)
	if err != nil {
		return nil, err
	}
	probe, err := slot.Hunts().Probe(ctx, p, args)
	if probe.Failure != "" {
		return t.finish(store.TrialResult{Error: probe.Failure}, probe.Failure), err
	}
	return t.finish(store.TrialResult{Row: &probe.Row, Invalid: probe.Invalid}), err
}

func (t *trial) giveUp(cause string) commit {
	return t.finish(store.TrialResult{Error: textenc.Printable(cause)})
}

func (t *trial) finish(result store.TrialResult, secretFailures ...string) commit {
	return func(ctx context.Context) error {
		tickets, err := t.store.FinishTrial(ctx, t.job, result, secretFailures)
		t.queue.Send(ctx, tickets)
		return err
	}
}
