package lang

import (
	"context"

	"quarry/internal/sandbox"
)

// Files are what a run finds in /program.
func (p *Program) Files() sandbox.Files { return p.files }

// CompileAfresh uses no precompiled header and no cache.
func (t *Toolchain) CompileAfresh(ctx context.Context, box *sandbox.Box, source string) (Compilation, error) {
	tried, err := t.runCompiler(ctx, box, t.Single(source), compileLimits, way{afresh: true})
	if err != nil || !tried.usage.OK() {
		return Compilation{Log: tried.log}, err
	}
	return Compilation{Program: tried.program, Log: tried.log}, nil
}

// Opening is the text that a wish would have precompiled.
func (w Wish) Opening() string { return w.opening.text() }
