package harness

import (
	"quarry/internal/problem/puzzle"
)

// The modes of a secret's program, given as its argument.
const (
	Call     = "call"     // replies Invalid, or as a player's does
	Filter   = "filter"   // replies Invalid, or with nothing returned
	Cover    = "cover"    // is Call, with Coverage
	Generate = "generate" // takes a seed and a size, and returns arguments
)

// Secret says what a puzzle's reference has besides Puzzle.
type Secret struct {
	Valid    bool
	Generate bool
	Goals    int // that its instrumentation counts
}

// InspectSecret finds out which of the optional functions a reference has.
func InspectSecret(source string) Secret {
	functions := goFunctions(source)
	_, hasValid := functions["Valid"]
	_, hasGenerate := functions["Generate"]
	return Secret{Valid: hasValid, Generate: hasGenerate}
}

// WrapSecret returns the files of a program that calls a puzzle's reference, which is main.go.
func WrapSecret(source string, spec *puzzle.Spec, secret Secret) map[string]string {
	g := glue{Spec: spec, Secret: &secret}
	sources, _ := wrapGo("main.go", source, g)
	sources[Name+"_secret.go"] = render("secret", g)
	return sources
}
