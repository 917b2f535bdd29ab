package judge

import (
	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

// WithFiles has a run read and write a problem's files in place of its standard streams. Every solution is
// run through it, the solver included, so a runner need not know of them.
func WithFiles(spec sandbox.Spec, files problem.Files) sandbox.Spec {
	spec.InputFile = files.Input
	spec.OutputFile = files.Output
	return spec
}
