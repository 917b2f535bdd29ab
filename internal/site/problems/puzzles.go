package problems

import (
	"context"
	"fmt"
	"slices"

	"quarry/internal/problem/puzzle"
	"quarry/internal/site/refusal"
)

// maxSeenRows keeps a puzzle's page light, however long its player has tried.
const maxSeenRows = 200

// KnownRows lists, once each and newest first, the rows of a puzzle that the actor has been shown.
// Its examples are last, and those of except are left out.
func (s *Service) KnownRows(ctx context.Context, p Problem, except []puzzle.Case) ([]puzzle.Row, error) {
	spec := p.Content.Puzzle
	if spec == nil {
		return nil, refusal.NotFound("no_puzzle")
	}
	seen, err := s.Store.SeenRows(ctx, p.Actor.ID, p.TeamID(), p.ID, p.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read earlier tries: %w", err)
	}
	listed := map[string]bool{}
	for _, c := range except {
		listed[spec.Call(c.Row)] = true
	}
	rows := []puzzle.Row{}
	add := func(row puzzle.Row) {
		call := spec.Call(row)
		if listed[call] {
			return
		}
		listed[call] = true
		// A row that came from a try has lost the player's result, and so must not say that it was cut.
		row.Cut = slices.DeleteFunc(slices.Clone(row.Cut), func(name string) bool { return name == "actual" })
		rows = append(rows, row)
	}
	for _, row := range seen {
		if len(rows) < maxSeenRows {
			add(row)
		}
	}
	for _, row := range spec.Examples {
		add(row)
	}
	return rows, nil
}

// SecretFailures lists the inputs on which a puzzle's secret has failed in play. Only its setters get any.
func (s *Service) SecretFailures(ctx context.Context, p Problem) ([]string, error) {
	if !p.MayEdit() {
		return nil, nil
	}
	return s.Store.SecretFailures(ctx, p.VersionID)
}
