package trials

import (
	"context"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// MaxOwnTest bounds the input of a run, and likewise the output that its author expects.
const MaxOwnTest = 64 * unit.KiB

// Run tries a program on the samples, or on its author's own test if that is not nil.
func (s *Service) Run(
	ctx context.Context, actor access.Actor, draft problems.Draft, own *result.OwnTest,
) (store.Trial, error) {
	p, err := s.Problems.GetForDraft(ctx, actor, draft)
	if err != nil {
		return store.Trial{}, err
	}
	if err := s.Problems.CheckDraft(ctx, p, draft); err != nil {
		return store.Trial{}, err
	}
	if err := checkRunnable(p, own); err != nil {
		return store.Trial{}, err
	}
	run, err := newRunRequest(p, draft, own)
	if err != nil {
		return store.Trial{}, err
	}
	return s.start(ctx, p, store.NewTrial{
		Kind:     store.RunTrial,
		Request:  store.TrialRequest{Run: run},
		Queue:    run.Language,
		Priority: priorityOn(p),
		Keep:     keptRuns,
		// Nobody is waiting any more for a run that a newer one has overtaken.
		ReplacesWaiting: true,
	})
}

func newRunRequest(p problems.Problem, draft problems.Draft, own *result.OwnTest) (*store.RunRequest, error) {
	if p.Content.OutputOnly {
		packed, err := draft.WithAnswers(answers.ForSamples(&p.Content.Facts))
		if err != nil {
			return nil, err
		}
		return &store.RunRequest{Language: packed.Language, Answers: packed.Source}, nil
	}
	run := &store.RunRequest{
		Language:      draft.Language,
		Source:        textenc.Printable(textenc.Decode(draft.Source)),
		NoTimeFactors: p.Contest != nil && !p.Contest.TimeFactors,
	}
	if own != nil {
		run.Own = &result.OwnTest{Input: asLines(own.Input), Expected: asLines(own.Expected)}
	}
	return run, nil
}

func checkRunnable(p problems.Problem, own *result.OwnTest) error {
	switch {
	case p.Content.Kind == problem.Puzzle:
		return refusal.Conflict("no_runs")
	case own != nil && p.Content.OutputOnly:
		return refusal.Invalid("wants_answers")
	case own == nil && len(p.Content.Samples) == 0:
		return refusal.Conflict("no_samples")
	case own != nil && unit.Bytes(max(len(own.Input), len(own.Expected))) > MaxOwnTest:
		return refusal.TooLarge("input_too_large", "Limit", MaxOwnTest)
	default:
		return nil
	}
}

// asLines gives typed text the line ends that test data has.
func asLines(text string) string {
	text = textenc.Printable(strings.ReplaceAll(text, "\r\n", "\n"))
	if text != "" && !strings.HasSuffix(text, "\n") {
		return text + "\n"
	}
	return text
}
