package worker

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/base/textenc"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

type trial struct {
	*worker
	job store.Job
}

func (t *trial) do(ctx context.Context, slot *judge.Slot) (commit, error) {
	p, err := read(ctx, t.worker, t.store.Built, t.job.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the problem: %w", err)
	}
	asked, err := read(ctx, t.worker, t.store.Trial, t.job.TrialID)
	if err != nil {
		return nil, fmt.Errorf("read the trial: %w", err)
	}
	t.tell(queue.Running)
	switch asked.Kind {
	case store.ProbeTrial:
		return t.probe(ctx, slot, p, asked.Request)
	case store.RunTrial:
		return t.run(ctx, slot, p, asked.Request.Run)
	}
	submission, err := read(ctx, t.worker, t.store.Source, asked.SubmissionID)
	if err != nil {
		return nil, fmt.Errorf("read the submission: %w", err)
	}
	if !submission.TimeFactors {
		p.Limits.TimeFactors = nil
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

func (t *trial) run(ctx context.Context, slot *judge.Slot, p *problem.Problem, r *store.RunRequest) (commit, error) {
	if r.NoTimeFactors {
		p.Limits.TimeFactors = nil
	}
	tryout, err := slot.TryOut(ctx, p, judge.Submission{Language: r.Language, Source: []byte(r.Source)}, r.Own)
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return t.giveUp(fault.Error()), nil
	}
	return t.finish(store.TrialResult{Tryout: &tryout}), err
}

func (t *trial) tell(stage queue.Stage) {
	t.news.Tell(store.Subject{TrialID: t.job.TrialID}, queue.Progress{Stage: stage})
}

func (t *trial) giveUp(cause string) commit {
	return t.finish(store.TrialResult{Error: textenc.Printable(cause)})
}

func (t *trial) finish(got store.TrialResult, secretFailures ...string) commit {
	return func(ctx context.Context) error {
		tickets, err := t.store.FinishTrial(ctx, t.job, got, secretFailures)
		if err == nil {
			t.tell(queue.Finished)
			t.queue.Send(ctx, tickets)
		}
		return err
	}
}
