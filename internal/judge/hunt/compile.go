package hunt

import (
	"context"
	"fmt"
	"strings"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem/puzzle"
)

// Compile builds a player's source with its harness. A compile error is in the player's own lines,
// or shows the signature that is wanted.
func (h Host) Compile(
	ctx context.Context, toolchain *lang.Toolchain, spec *puzzle.Spec, source string,
) (lang.Compilation, error) {
	if !toolchain.Puzzles || !harness.Supports(toolchain.Syntax) {
		return lang.Compilation{}, fmt.Errorf("puzzles cannot be played in %s", toolchain.Name)
	}
	compile := func(bare bool) (lang.Compilation, error) {
		files, entry := harness.Wrap(toolchain.Syntax, toolchain.Source, source, spec, bare)
		return toolchain.CompileFiles(ctx, h.Box, lang.Sources{Files: files, Entry: entry})
	}
	compiled, err := compile(false)
	if err != nil {
		return lang.Compilation{}, err
	}
	if !strings.Contains(compiled.Log, harness.Name) {
		return compiled, nil
	}
	if compiled.Program != nil {
		compiled.Log = withoutHarness(compiled.Log)
		return compiled, nil
	}

	// The compiler blames the harness. If one that never calls the function compiles, the signature is wrong.
	bare, err := compile(true)
	if err != nil {
		return lang.Compilation{}, err
	}
	if bare.Program != nil {
		return lang.Compilation{Log: harness.Demand(toolchain.Syntax, spec)}, nil
	}
	if own := withoutHarness(bare.Log); own != "" {
		bare.Log = own
	}
	return bare, nil
}

func withoutHarness(log string) string {
	var kept strings.Builder
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, harness.Name) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}
