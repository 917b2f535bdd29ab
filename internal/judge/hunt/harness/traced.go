package harness

import "quarry/internal/problem/puzzle"

// WrapTraced is Wrap for a copy whose harness sends a Trace before each reply. A Go source must have its
// probes in it already. The other languages' trace scripts put theirs in, and in Java and C# they change
// the harness too.
func WrapTraced(syntax, file, source string, spec *puzzle.Spec) (sources map[string]string, entry string) {
	g := glue{Spec: spec, Traced: true}
	sources, entry = dialects[syntax].wrap(file, source, g)
	if syntax == "go" {
		sources[Name+"_probe.go"] = render("probe", g)
	}
	return sources, entry
}
