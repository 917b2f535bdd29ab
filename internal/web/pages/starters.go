package pages

import (
	"slices"

	"quarry/internal/problem/puzzle"
)

// repairNotice says in which of a workspace's languages a puzzle starts from its setter's code.
type repairNotice struct {
	Languages []string // their names, one for each syntax
	InAll     bool
}

// Repairs is nil if the setter has given no starter in a language that is offered.
func (w *workspace) Repairs() *repairNotice {
	notice := &repairNotice{InAll: true}
	for _, syntax := range puzzle.Syntaxes() {
		i := slices.IndexFunc(w.Options, func(option languageOption) bool { return option.Syntax == syntax })
		switch {
		case i < 0:
		case slices.Contains(w.SettersStarters(), syntax):
			notice.Languages = append(notice.Languages, puzzle.SyntaxName(syntax))
		default:
			notice.InAll = false
		}
	}
	if len(notice.Languages) == 0 {
		return nil
	}
	return notice
}
