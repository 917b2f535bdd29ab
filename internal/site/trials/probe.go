package trials

import (
	"context"
	"encoding/json"
	"errors"

	"quarry/internal/problem/puzzle"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Probe asks for the secret's result on the actor's own arguments, one JSON value per parameter.
func (s *Service) Probe(
	ctx context.Context, actor access.Actor, slug, contestSlug string, given []json.RawMessage,
) (store.Trial, error) {
	if err := actor.RequireSignIn(); err != nil {
		return store.Trial{}, err
	}
	p, err := s.Problems.Get(ctx, actor, slug, contestSlug)
	if err != nil {
		return store.Trial{}, err
	}
	spec := p.Content.Puzzle
	if spec == nil || !spec.Probes {
		return store.Trial{}, refusal.Forbidden("no_probes")
	}
	args, err := canonicalArgs(spec, given)
	if err != nil {
		return store.Trial{}, err
	}
	return s.start(ctx, p, store.NewTrial{
		Kind:     store.ProbeTrial,
		Request:  store.TrialRequest{Args: args},
		Queue:    solverLanguage,
		Needs:    []string{solverLanguage},
		Priority: priorityOn(p),
		Keep:     keptOthers,
	})
}

// canonicalArgs checks arguments against the puzzle's bounds, and writes them as its rows have them.
func canonicalArgs(spec *puzzle.Spec, given []json.RawMessage) ([]json.RawMessage, error) {
	values, err := spec.ParseArgs(given)
	if outside, ok := errors.AsType[*puzzle.OutsideError](err); ok {
		return nil, refusal.Invalid("outside_"+outside.Bound, "Name", outside.Param, "Want", outside.Want)
	}
	if err != nil {
		return nil, refusal.Invalid("argument_count", "Signature", spec.Signature())
	}
	var args []json.RawMessage
	for i, value := range values {
		args = append(args, puzzle.JSON(spec.Params[i].Type, value))
	}
	return args, nil
}
