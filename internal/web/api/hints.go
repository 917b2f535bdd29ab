package api

import (
	"net/http"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/site/problems"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerHints() {
	route(s, guarded(get("/problems/{slug}/hints", "list-hints")), s.listHints)
	route(s, guarded(post("/problems/{slug}/hints", "ask-for-hint", http.StatusOK)), s.askForHint)
	const line = "/submissions/{id}/failing-line"
	route(s, guarded(post(line, "ask-for-failing-line", http.StatusAccepted)), s.askForFailingLine)
	route(s, guarded(get(line, "get-failing-line")), s.getFailingLine)
}

func (s server) listHints(r request, in *problemInput) (wire.Hints, error) {
	p, err := s.site.Problems.Get(r.ctx, r.actor, in.Slug, in.Contest)
	if err != nil {
		return wire.Hints{}, err
	}
	shown, err := s.site.Problems.Hints(r.ctx, p)
	if err != nil {
		return wire.Hints{}, err
	}
	return newHints(p, shown, r.locale()), nil
}

type hintInput struct {
	SlugPath
	Contest string `query:"contest"`
	Body    wire.HintRequest
}

func (s server) askForHint(r request, in *hintInput) (wire.Hints, error) {
	p, err := s.site.Problems.Get(r.ctx, r.actor, in.Slug, in.Contest)
	if err != nil {
		return wire.Hints{}, err
	}
	shown, err := s.site.Problems.AskForHint(r.ctx, p, in.Body.Number)
	if err != nil {
		return wire.Hints{}, err
	}
	return newHints(p, shown, r.locale()), nil
}

func newHints(p problems.Problem, shown []problem.Hint, locale i18n.Locale) wire.Hints {
	translate := func(hint problem.Hint) string {
		_, text := i18n.Pick(locale, hint)
		return text
	}
	return wire.Hints{Items: jsonList(shown, translate), Total: p.Content.Puzzle.HintCount}
}

func (s server) askForFailingLine(r request, in *IDPath) (wire.LineSearch, error) {
	trial, err := s.site.Trials.FailingLine(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.LineSearch{}, err
	}
	return newLineSearch(trial), nil
}

func (s server) getFailingLine(r request, in *IDPath) (wire.LineSearch, error) {
	submission, err := s.site.Submissions.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.LineSearch{}, err
	}
	trial, err := s.site.Trials.FailingLineOf(r.ctx, r.actor, submission)
	if err != nil {
		return wire.LineSearch{}, err
	}
	return newLineSearch(trial), nil
}

func newLineSearch(trial store.Trial) wire.LineSearch {
	search := wire.LineSearch{Trial: newTrial(trial)}
	if line := orZero(trial.Result).Line; line != nil {
		search.Result = &wire.FailingLine{Found: line.Number > 0, Line: line.Number, Text: line.Text}
	}
	return search
}
