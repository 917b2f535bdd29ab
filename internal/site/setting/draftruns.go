package setting

import (
	"context"
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// MaxTyped bounds each text of a run, and a test that can be edited in the page.
const MaxTyped = 64 * unit.KiB

// StartRun asks a worker to try something of a draft as it is now, and returns the run's ID.
func (s *Service) StartRun(ctx context.Context, draft Draft, request result.DraftRequest) (int64, error) {
	if err := s.checkRequest(ctx, &request); err != nil {
		return 0, err
	}
	header, err := s.store.Testlib(ctx)
	if err != nil {
		return 0, err
	}
	if header != "" && draft.Files["testlib.h"] == "" {
		draft.Files = maps.Clone(draft.Files)
		draft.Files["testlib.h"] = header
	}
	run := store.NewDraftRun{Draft: draft.Draft, UserID: draft.Problem.Actor.ID, Request: request}
	id, tickets, err := s.store.CreateDraftRun(ctx, run)
	if err != nil {
		return 0, err
	}
	s.queue.Send(ctx, tickets)
	return id, nil
}

// checkRequest also makes its texts fit to store.
func (s *Service) checkRequest(ctx context.Context, request *result.DraftRequest) error {
	typed := []*string{&request.Program, &request.Test, &request.Input, &request.Answer, &request.Output}
	for i := range request.Args {
		typed = append(typed, &request.Args[i])
	}
	isTooLong := func(text string) bool { return unit.Bytes(len(text)) > MaxTyped }
	for _, text := range typed {
		if *text = textenc.Printable(*text); isTooLong(*text) {
			return refusal.TooLarge("input_too_large", "Limit", MaxTyped)
		}
	}
	if isTooLong(strings.Join(request.Args, " ")) {
		return refusal.TooLarge("input_too_large", "Limit", MaxTyped)
	}
	request.Source = textenc.Printable(request.Source)
	if unit.Bytes(len(request.Source)) > problem.MaxSource {
		return refusal.TooLarge("source_too_large", "Size", len(request.Source), "Limit", problem.MaxSource)
	}
	if request.Language == "" && request.Source == "" {
		return nil
	}
	languages, err := s.PuzzleLanguages(ctx)
	if err != nil {
		return err
	}
	var ids []string
	for _, language := range languages {
		ids = append(ids, language.ID)
	}
	if !slices.Contains(ids, request.Language) {
		known := strings.Join(ids, ", ")
		return refusal.Invalid("unknown_language", "Name", refusal.Quote(request.Language), "Known", known)
	}
	return nil
}

// PuzzleLanguages lists those in which a puzzle can be played.
func (s *Service) PuzzleLanguages(ctx context.Context) ([]store.Language, error) {
	languages, err := s.store.Languages(ctx)
	return slices.DeleteFunc(languages, func(language store.Language) bool { return !language.Puzzles }), err
}

// Runs lists the actor's latest on a draft, newest first.
func (s *Service) Runs(ctx context.Context, draft Draft) ([]store.DraftRun, error) {
	return s.store.DraftRuns(ctx, draft.ProblemID, draft.Problem.Actor.ID)
}

// Run finds one of them.
func (s *Service) Run(ctx context.Context, draft Draft, id int64) (store.DraftRun, error) {
	runs, err := s.Runs(ctx, draft)
	if err != nil {
		return store.DraftRun{}, err
	}
	i := slices.IndexFunc(runs, func(run store.DraftRun) bool { return run.ID == id })
	if i < 0 {
		return store.DraftRun{}, refusal.NotFound("no_page")
	}
	return runs[i], nil
}
