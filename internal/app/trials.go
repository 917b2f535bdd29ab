package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/store"
)

// Probe asks for the secret's result on the caller's own arguments, one JSON value per parameter.
func (a *App) Probe(ctx context.Context, caller Caller, slug, contest string, texts []json.RawMessage) (store.Trial, error) {
	if err := caller.require(); err != nil {
		return store.Trial{}, err
	}
	p, err := a.Problem(ctx, caller, slug, contest)
	if err != nil {
		return store.Trial{}, err
	}
	spec := p.Content.Puzzle
	if spec == nil || !spec.Probes {
		return store.Trial{}, Refuse(Forbidden, "no_probes")
	}
	args, err := spec.ParseArgs(texts)
	if outside, ok := errors.AsType[*puzzle.OutsideError](err); ok {
		return store.Trial{}, Refuse(Invalid, "outside_"+outside.Bound, "Name", outside.Param, "Want", outside.Want)
	} else if err != nil {
		return store.Trial{}, Refuse(Invalid, "argument_count", "Signature", spec.Signature())
	}
	trial := store.Trial{Kind: store.ProbeTrial}
	for i, arg := range args {
		trial.Request.Args = append(trial.Request.Args, puzzle.JSON(spec.Params[i].Type, arg))
	}
	return a.startTrial(ctx, caller, p, "go", trial)
}

// trialShare keeps most of a user's room for unjudged work for their submissions.
const trialShare = 5

func (a *App) startTrial(ctx context.Context, caller Caller, p Problem, queue string, trial store.Trial) (store.Trial, error) {
	if err := a.limit(ctx, trials, "trial", caller.ID); err != nil {
		return trial, err
	}
	trial.UserID = caller.ID
	id, tickets, err := a.store.CreateTrial(ctx, store.NewTrial{
		Trial: trial, ProblemID: p.ID, VersionID: p.VersionID, Queue: queue, MaxPending: a.maxPending() / trialShare,
		InContest: p.Contest != nil && p.Contest.Running() && !p.Contest.Demo,
	})
	if err != nil {
		return trial, orTooMany(err, maxPending/trialShare)
	}
	a.queue.Send(ctx, tickets)
	trial, err = a.store.Trial(ctx, id)
	return redactTrial(caller, trial), err
}

// MaxOwnTest bounds the input of a run, and likewise the output that its author expects.
const MaxOwnTest = 64 * unit.KiB

// Run tries a program on the samples, or on its author's own test if that is not nil. It earns and costs nothing.
func (a *App) Run(ctx context.Context, caller Caller, d Draft, own *result.OwnTest) (store.Trial, error) {
	p, err := a.checkDraft(ctx, caller, d)
	switch {
	case err != nil:
		return store.Trial{}, err
	case p.Content.Kind == problem.Puzzle:
		return store.Trial{}, Refuse(Conflict, "no_runs")
	case own == nil && len(p.Content.Samples) == 0:
		return store.Trial{}, Refuse(Conflict, "no_samples")
	case own != nil && unit.Bytes(max(len(own.Input), len(own.Expected))) > MaxOwnTest:
		return store.Trial{}, Refuse(TooLarge, "input_too_large", "Limit", MaxOwnTest)
	case own != nil:
		own = &result.OwnTest{Input: asLines(own.Input), Expected: asLines(own.Expected)}
	}
	run := &store.RunRequest{
		Language: d.Language, Source: textenc.Printable(textenc.Decode(d.Source)), Own: own, NoTimeFactors: p.Contest != nil && !p.Contest.TimeFactors,
	}
	return a.startTrial(ctx, caller, p, d.Language, store.Trial{Kind: store.RunTrial, Request: store.TrialRequest{Run: run}})
}

// asLines gives typed text the line ends that test data has.
func asLines(text string) string {
	if text = textenc.Printable(strings.ReplaceAll(text, "\r\n", "\n")); text != "" && !strings.HasSuffix(text, "\n") {
		return text + "\n"
	}
	return text
}

// Trial is for whoever asked.
func (a *App) Trial(ctx context.Context, caller Caller, kind store.TrialKind, id string) (store.Trial, error) {
	if err := caller.require(); err != nil {
		return store.Trial{}, err
	}
	trial, err := a.store.Trial(ctx, parseID(id))
	if err == nil && (trial.Kind != kind || trial.UserID != caller.ID) {
		err = store.ErrNotFound
	}
	return redactTrial(caller, trial), orNotFound(err, "no_trial")
}

// redactTrial keeps the fact of a failure, but not its cause, which may quote the secret.
func redactTrial(reader Caller, trial store.Trial) store.Trial {
	if trial.Result != nil && trial.Result.Error != "" && !reader.IsAdmin() {
		trial.Result.Error = string(result.JudgeError)
	}
	return trial
}

// stressable returns the problem of a submission for which a small failing input may be shown.
func (a *App) stressable(ctx context.Context, caller Caller, s store.Submission) (Problem, error) {
	p, err := a.Problem(ctx, caller, s.Problem, "")
	switch {
	case err != nil:
		return p, err
	case p.InContest:
		return p, Refuse(Forbidden, "in_contest")
	case !p.Content.Stress:
		return p, Refuse(Conflict, "no_stress")
	case s.Report == nil || !s.Report.Verdict.FailedATest():
		return p, Refuse(Conflict, "nothing_to_stress")
	}
	return p, nil
}

// Stress starts a search for a small input on which a submission fails, or returns the one begun before.
func (a *App) Stress(ctx context.Context, caller Caller, submissionID string) (store.Trial, error) {
	s, err := a.Submission(ctx, caller, submissionID)
	if err != nil {
		return store.Trial{}, err
	}
	p, err := a.stressable(ctx, caller, s)
	if err != nil {
		return store.Trial{}, err
	}
	return a.startTrial(ctx, caller, p, s.Language, store.Trial{Kind: store.StressTrial, SubmissionID: s.ID})
}

// ErrNotAsked means that a submission could be stressed, and has not been.
var ErrNotAsked = Refuse(NotFound, "no_trial")

// StressResult is for whoever may read the submission.
func (a *App) StressResult(ctx context.Context, caller Caller, submissionID string) (store.Trial, error) {
	s, err := a.Submission(ctx, caller, submissionID)
	if err == nil {
		_, err = a.stressable(ctx, caller, s)
	}
	if err != nil {
		return store.Trial{}, err
	}
	trial, err := a.store.StressOf(ctx, s.ID)
	if errors.Is(err, store.ErrNotFound) {
		return trial, ErrNotAsked
	}
	return redactTrial(caller, trial), err
}

// maxSeenRows keeps a puzzle's page light, however long its player has tried.
const maxSeenRows = 200

// KnownRows lists, once each and newest first, the rows of a puzzle that the caller has been shown.
// Its examples are last, and those of except are left out.
func (a *App) KnownRows(ctx context.Context, caller Caller, p Problem, except []puzzle.Case) ([]puzzle.Row, error) {
	spec := p.Content.Puzzle
	if spec == nil {
		return nil, Refuse(NotFound, "no_puzzle")
	}
	seen, err := a.store.SeenRows(ctx, caller.ID, p.ID, p.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read earlier tries: %w", err)
	}
	listed, rows := map[string]bool{}, []puzzle.Row{}
	for _, c := range except {
		listed[spec.Call(c.Row)] = true
	}
	for i, row := range append(seen, spec.Examples...) {
		if call := spec.Call(row); !listed[call] && (len(rows) < maxSeenRows || i >= len(seen)) {
			row.Cut = slices.DeleteFunc(row.Cut, func(name string) bool { return name == "actual" })
			listed[call], rows = true, append(rows, row)
		}
	}
	return rows, nil
}

// SecretFailures is for its setters: the inputs on which a puzzle's secret has failed in play.
func (a *App) SecretFailures(ctx context.Context, p Problem) ([]string, error) {
	if !p.MayEdit {
		return nil, nil
	}
	return a.store.SecretFailures(ctx, p.VersionID)
}
