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

// trialHandler does a run, a probe or a search for a failing input or line.
type trialHandler struct {
	try func(context.Context, trialTask) (trialOutcome, error)
}

// trialTask is all that is needed to try one.
type trialTask struct {
	job     heldJob
	slot    *judge.Slot
	problem *problem.Problem
	trial   store.Trial
}

type trialOutcome struct {
	store.TrialResult
	secretFailures []string // for the setter
}

func failedTrial(cause string) trialOutcome {
	return trialOutcome{TrialResult: store.TrialResult{Error: textenc.Printable(cause)}}
}

func (h trialHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	p, err := job.readProblem(ctx)
	if err != nil {
		return nil, err
	}
	trial, err := readByID(ctx, job.worker, job.store.Trial, job.TrialID)
	if err != nil {
		return nil, fmt.Errorf("read the trial: %w", err)
	}
	h.announce(job, queue.Running)
	outcome, err := h.try(ctx, trialTask{job: job, slot: slot, problem: p, trial: trial})
	if err != nil {
		return nil, err
	}
	return h.finish(job, outcome), nil
}

func (h trialHandler) giveUp(job heldJob, cause string) commit {
	return h.finish(job, failedTrial(cause))
}

func (h trialHandler) finish(job heldJob, outcome trialOutcome) commit {
	return func(ctx context.Context) error {
		admitted, err := job.store.FinishTrial(ctx, job.Job, outcome.TrialResult, outcome.secretFailures)
		if err != nil {
			return err
		}
		h.announce(job, queue.Finished)
		job.queue.Send(ctx, admitted)
		return nil
	}
}

func (trialHandler) announce(job heldJob, stage queue.Stage) {
	job.news.Tell(store.Subject{TrialID: job.TrialID}, queue.Progress{Stage: stage})
}

func tryRun(ctx context.Context, task trialTask) (trialOutcome, error) {
	run := task.trial.Request.Run
	if run.NoTimeFactors {
		task.problem.Limits.TimeFactors = nil
	}
	program := judge.Submission{Language: run.Language, Source: []byte(run.Source)}
	if run.Answers != nil {
		program.Source = run.Answers
	}
	tryout, err := task.slot.TryOut(ctx, task.problem, program, run.Own)
	// A setter's program that is at fault would be so again, and is not retried.
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return failedTrial(fault.Error()), nil
	}
	if err != nil {
		return trialOutcome{}, err
	}
	return trialOutcome{TrialResult: store.TrialResult{Tryout: &tryout}}, nil
}

func tryProbe(ctx context.Context, task trialTask) (trialOutcome, error) {
	args, err := task.problem.Puzzle.ParseArgs(task.trial.Request.Args)
	if err != nil {
		return trialOutcome{}, err
	}
	probe, err := task.slot.Hunts().Probe(ctx, task.problem, args)
	if err != nil {
		return trialOutcome{}, err
	}
	if probe.Failure != "" {
		outcome := failedTrial(probe.Failure)
		outcome.secretFailures = []string{probe.Failure}
		return outcome, nil
	}
	return trialOutcome{TrialResult: store.TrialResult{Row: &probe.Row, Invalid: probe.Invalid}}, nil
}

func tryStress(ctx context.Context, task trialTask) (trialOutcome, error) {
	submission, timeFactors, err := task.job.readSubmission(ctx, task.trial.SubmissionID)
	if err != nil {
		return trialOutcome{}, err
	}
	if !timeFactors {
		task.problem.Limits.TimeFactors = nil
	}
	found, err := task.slot.Stress(ctx, task.problem, submission)
	if err != nil {
		return trialOutcome{}, err
	}
	return trialOutcome{TrialResult: store.TrialResult{Stress: &found}}, nil
}
