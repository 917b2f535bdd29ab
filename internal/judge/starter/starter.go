// Package starter writes the source that a contestant's editor begins with.
package starter

import (
	"embed"
	"strings"
	"text/template"

	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
)

//go:embed programs
var programFiles embed.FS

// programs are given a problem's Files. Each reads the first word of its input, and writes it.
var programs = template.Must(template.ParseFS(programFiles, "programs/*.txt"))

// For is the setter's if the problem has one in the syntax, or else ours. It is "" if there is none.
func For(p problem.Facts, syntax string) string {
	for _, name := range []string{syntax, "default"} {
		if theirs := p.Templates[name]; theirs != "" {
			return theirs
		}
	}
	if p.Puzzle != nil {
		return harness.Starter(syntax, p.Puzzle)
	}
	if p.Wraps(syntax) { // A whole program would not fit in the setter's.
		return ""
	}
	var ours strings.Builder
	_ = programs.ExecuteTemplate(&ours, syntax+".txt", p.Files) // a test runs each
	return ours.String()
}
