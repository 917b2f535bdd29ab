package pages

import (
	"fmt"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
)

// HintRows has a row for every hint that a puzzle may have. The style sheet shows only the first of the blank ones.
func (e *editor) HintRows() []problem.Hint {
	rows := make([]problem.Hint, problem.MaxHints)
	copy(rows, e.Puzzle.Hints)
	return rows
}

// hintsOfForm is nil if the form had no fields for them.
func hintsOfForm(v *visit) []problem.Hint {
	var hints []problem.Hint
	for number := 1; number <= problem.MaxHints; number++ {
		hint := problem.Hint{}
		prefix := fmt.Sprintf("%s%d.", importer.HintField, number)
		for field := range v.Request.PostForm {
			if language, isOfIt := strings.CutPrefix(field, prefix); isOfIt {
				hint[language] = v.typedText(field)
			}
		}
		if len(hint) > 0 {
			hints = append(hints, hint)
		}
	}
	return hints
}

type starterField struct {
	Syntax string
	Name   string
	Source string
}

// StarterFields has one for each syntax.
func (e *editor) StarterFields() (fields []starterField) {
	for _, syntax := range puzzle.Syntaxes() {
		fields = append(fields, starterField{
			Syntax: syntax,
			Name:   puzzle.SyntaxName(syntax),
			Source: e.Puzzle.Starters[syntax],
		})
	}
	return fields
}

func startersOfForm(v *visit) map[string]string {
	sources := map[string]string{}
	for _, syntax := range puzzle.Syntaxes() {
		if field := importer.StarterField + syntax; v.Request.PostForm.Has(field) {
			sources[syntax] = v.typedText(field)
		}
	}
	return sources
}
