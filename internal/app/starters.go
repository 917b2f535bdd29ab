package app

import (
	"embed"

	"quarry/internal/hunt/harness"
	"quarry/internal/rating"
)

// Each starter reads the first word of its input, and prints it.
//
//go:embed starters
var starters embed.FS

// Starters has source to begin with, by syntax.
func (p Problem) Starters() map[string]string {
	sources := map[string]string{}
	for _, syntax := range rating.Syntaxes() {
		if spec := p.Content.Puzzle; spec == nil {
			source, _ := starters.ReadFile("starters/" + syntax + ".txt") // a test reads each
			sources[syntax] = string(source)
		} else if harness.Supports(syntax) {
			sources[syntax] = harness.Starter(syntax, spec)
		}
	}
	return sources
}
