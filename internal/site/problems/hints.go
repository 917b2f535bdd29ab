package problems

import (
	"context"
	"fmt"

	"quarry/internal/problem"
	"quarry/internal/site/refusal"
)

// CheckHints says why the actor can have no hint at a puzzle now.
func (s *Service) CheckHints(ctx context.Context, p Problem) error {
	if p.Content.Puzzle == nil {
		return refusal.NotFound("no_puzzle")
	}
	if !p.Actor.SignedIn() {
		return p.CheckHints(nil)
	}
	entered, err := s.Contests.EnteredWith(ctx, p.Actor, p.ID)
	if err != nil {
		return err
	}
	return p.CheckHints(entered)
}

// Hints lists those of the setter's that the actor has asked for.
func (s *Service) Hints(ctx context.Context, p Problem) ([]problem.Hint, error) {
	if err := s.CheckHints(ctx, p); err != nil {
		return nil, err
	}
	shown, err := s.Store.ShownHints(ctx, p.Actor.ID, p.ID, p.VersionID)
	if err != nil {
		return nil, fmt.Errorf("read the hints: %w", err)
	}
	return shown, nil
}

// AskForHint adds a hint to those that Hints lists, and returns them. It takes the hint's number, from 1, so that
// asking twice does not show two.
func (s *Service) AskForHint(ctx context.Context, p Problem, number int) ([]problem.Hint, error) {
	shown, err := s.Hints(ctx, p)
	if err != nil {
		return nil, err
	}
	if count := p.Content.Puzzle.HintCount; number < 1 || number > count {
		return nil, refusal.NotFound("no_hint", "Number", number, "Count", count)
	}
	if next := len(shown) + 1; number > next {
		return nil, refusal.Conflict("hints_in_order", "Number", next)
	}
	if err := s.Store.ShowHints(ctx, p.Actor.ID, p.ID, number); err != nil {
		return nil, fmt.Errorf("note the hint: %w", err)
	}
	return s.Store.ShownHints(ctx, p.Actor.ID, p.ID, p.VersionID)
}
