package app

import (
	"cmp"
	"embed"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/rating"
)

// Each starter reads the first word of its input, and prints it.
//
//go:embed starters
var starters embed.FS

// Starters has source to begin with, by syntax: the package's templates, where it has any.
func (p Problem) Starters() map[string]string {
	sources := map[string]string{}
	for _, syntax := range rating.Syntaxes() {
		if spec := p.Content.Puzzle; spec == nil {
			ours, _ := starters.ReadFile("starters/" + syntax + ".txt") // a test reads each
			sources[syntax] = cmp.Or(p.Content.Templates[syntax], p.Content.Templates["default"], string(ours))
		} else if harness.Supports(syntax) {
			sources[syntax] = harness.Starter(syntax, spec)
		}
	}
	return sources
}

// Pars has the par of each syntax, those that are newer than the problem's build included.
func (p Problem) Pars() map[string]rating.Par {
	pars := map[string]rating.Par{}
	for _, syntax := range rating.Syntaxes() {
		par := rating.ParFor(p.Content.Pars, syntax)
		if par.Size > 0 && (p.Content.Puzzle == nil || harness.Supports(syntax)) {
			pars[syntax] = par
		}
	}
	return pars
}
