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
	sources, err := h.wrap(ctx, toolchain, spec, source, false)
	if err != nil {
		return lang.Compilation{}, err
	}
	compiled, err := toolchain.CompileFiles(ctx, h.Box, sources)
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
	files, entry := harness.Wrap(toolchain.Syntax, toolchain.Source, source, spec, true)
	bare, err := toolchain.CompileFiles(ctx, h.Box, lang.Sources{Files: files, Entry: entry})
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

// wrap joins a source to its harness. Most of a C++ one is compiled once for the puzzle, where that can be done.
func (h Host) wrap(
	ctx context.Context, toolchain *lang.Toolchain, spec *puzzle.Spec, source string, traced bool,
) (lang.Sources, error) {
	if toolchain.MakesAssembly() && harness.FitsCppRuntime(source) {
		runtime, err := toolchain.CompileToAssembly(ctx, h.Box, h.Data, harness.CppRuntime(spec, traced))
		if err != nil {
			return lang.Sources{}, fmt.Errorf("the harness: %w", err)
		}
		return lang.Sources{Files: harness.WrapLinked(toolchain.Source, source, spec, runtime)}, nil
	}
	if traced {
		files, entry := harness.WrapTraced(toolchain.Syntax, toolchain.Source, source, spec)
		return lang.Sources{Files: files, Entry: entry}, nil
	}
	files, entry := harness.Wrap(toolchain.Syntax, toolchain.Source, source, spec, false)
	return lang.Sources{Files: files, Entry: entry}, nil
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
