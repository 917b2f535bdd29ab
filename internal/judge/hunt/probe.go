package hunt

import (
	"context"

	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
)

// Probe is the secret's answer to a player's own input.
type Probe struct {
	Row puzzle.Row
	// Invalid means that the puzzle's precondition does not hold, and the row has no result.
	Invalid bool
	// Failure is for the setter. The row has no result then either.
	Failure string
}

// Probe calls the secret on arguments that are within the puzzle's bounds.
func (h Host) Probe(ctx context.Context, p *problem.Problem, args []puzzle.Value) (Probe, error) {
	s, err := h.storedSecret(ctx, p)
	if err != nil {
		return Probe{}, err
	}
	input := p.Puzzle.Encode(args)
	entries, failures, err := s.answer(ctx, []string{input})
	switch {
	case err != nil:
		return Probe{}, err
	case len(entries) > 0:
		return Probe{Row: p.Puzzle.NewRow(input, entries[0].expected)}, nil
	case len(failures) > 0:
		return Probe{Row: p.Puzzle.Arguments(input), Failure: failures[0]}, nil
	}
	return Probe{Row: p.Puzzle.Arguments(input), Invalid: true}, nil
}
