package problems

import (
	"embed"
	"slices"
	"strings"
	"text/template"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
)

//go:embed starters
var starterFiles embed.FS

// starters are given a problem's Files. Each reads the first word of its input, and writes it.
var starters = template.Must(template.ParseFS(starterFiles, "starters/*.txt"))

// Starters has source to begin with, by syntax.
func (p Problem) Starters() map[string]string {
	sources := map[string]string{}
	for _, syntax := range p.syntaxes() {
		sources[syntax] = p.starter(syntax)
	}
	return sources
}

// SettersStarters lists the syntaxes in which a puzzle starts from its setter's code.
func (p Problem) SettersStarters() []string {
	return slices.DeleteFunc(puzzle.Syntaxes(), func(syntax string) bool { return p.Content.Templates[syntax] == "" })
}

func (p Problem) starter(syntax string) string {
	for _, name := range []string{syntax, "default"} {
		if theirs := p.Content.Templates[name]; theirs != "" {
			return theirs
		}
	}
	if p.Content.Puzzle != nil {
		return harness.Starter(syntax, p.Content.Puzzle)
	}
	if p.Content.Wraps(syntax) { // A whole program would not fit in the setter's.
		return ""
	}
	var ours strings.Builder
	_ = starters.ExecuteTemplate(&ours, syntax+".txt", p.Content.Files) // a test runs each
	return ours.String()
}
