package lang

import (
	"context"
	"fmt"

	"quarry/internal/base/blob"
	"quarry/internal/sandbox"
)

// MakesAssembly reports whether CompileToAssembly can be used. It needs the compile script that goes with
// a precompile script.
func (l *Language) MakesAssembly() bool { return l.Precompile != "" && l.Compiles("any.s") }

// CompileToAssembly compiles a source of our own, to be one of the files of many programs, and keeps the result
// in the cache.
func (t *Toolchain) CompileToAssembly(
	ctx context.Context, box *sandbox.Box, cache *blob.Cache, source string,
) (string, error) {
	sources := t.Single(source)
	compiled, err := once(ctx, cache, t.programKey("assembly", sources), t.newProgram(sources),
		func() (Compilation, error) {
			tried, err := t.runCompiler(ctx, box, sources, compileLimits, way{assembly: true})
			if err != nil {
				return Compilation{}, err
			}
			if !tried.usage.OK() {
				return Compilation{}, fmt.Errorf("the compiler %s: %s", tried.usage.Outcome(), tried.log)
			}
			return Compilation{Program: tried.program}, nil
		})
	if err != nil {
		return "", err
	}
	return string(compiled.Program.files["main"]), nil
}
