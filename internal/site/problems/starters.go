package problems

import (
	"slices"

	"quarry/internal/judge/starter"
	"quarry/internal/problem/puzzle"
)

// Starters has source to begin with, by syntax.
func (p Problem) Starters() map[string]string {
	sources := map[string]string{}
	for _, syntax := range p.syntaxes() {
		sources[syntax] = starter.For(p.Content.Facts, syntax)
	}
	return sources
}

// SettersStarters lists the syntaxes in which a puzzle starts from its setter's code.
func (p Problem) SettersStarters() []string {
	return slices.DeleteFunc(puzzle.Syntaxes(), func(syntax string) bool { return p.Content.Templates[syntax] == "" })
}
