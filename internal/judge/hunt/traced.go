package hunt

import (
	"context"
	"log/slog"

	"quarry/internal/judge/hunt/instrument"
	"quarry/internal/lang"
	"quarry/internal/problem"
)

// tracedSlowdown multiplies the time that a call may take, for the probes in it.
const tracedSlowdown = 2

// openTraced loads a copy of the player's program that reports what it does, in the place of the plain
// one. It returns nil if no such copy can be made.
func (h Host) openTraced(ctx context.Context, p *problem.Problem, player Player, watch lang.Watch) (*session, error) {
	toolchain := player.Toolchain
	source := player.Source
	if toolchain.Syntax == "go" {
		source = withGoProbes(source, watch)
	}
	sources, err := h.wrap(ctx, toolchain, p.Puzzle, source, true)
	if err != nil {
		return nil, err
	}
	compiled, err := toolchain.CompileTraced(ctx, h.Box, sources, player.Program, watch)
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		slog.InfoContext(ctx, "a program could not be traced", "language", toolchain.ID, "log", clip(compiled.Log))
		return nil, nil
	}
	r, err := newRunner(h.Box, compiled.Program, tracedSlowdown*p.Limits.TimeFor(toolchain.ID), p.Limits.Memory)
	if err != nil {
		return nil, err
	}
	r.startBudget(p.Limits.Scaled(p.Puzzle.Budget, toolchain.ID))
	return &session{runner: r}, nil
}

// withGoProbes leaves a source that does not parse for the compiler to refuse.
func withGoProbes(source string, watch lang.Watch) string {
	rewrite := instrument.Comparisons
	if watch == lang.WatchLines {
		rewrite = instrument.Lines
	}
	rewritten, err := rewrite(source)
	if err != nil {
		return source
	}
	return rewritten
}
