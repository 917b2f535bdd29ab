package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// readHints gives them as they are written, faults and all. It reports false if they are more than a form can hold.
func readHints(nodes []yaml.Node) (hints []problem.Hint, fit bool) {
	if len(nodes) > problem.MaxHints {
		return nil, false
	}
	for _, node := range nodes {
		var text string
		hint := problem.Hint{}
		if err := node.Decode(&text); err == nil {
			hint["en"] = text
		} else if err := node.Decode(&hint); err != nil || len(hint) > problem.MaxHintLanguages {
			return nil, false
		}
		hints = append(hints, hint)
	}
	return hints, true
}

// editHints leaves out the texts that are blank, and the hints that then have none.
func (d *Draft) editHints(given []problem.Hint, old *PuzzleForm) error {
	var hints []problem.Hint
	for _, hint := range given {
		hint = maps.Clone(hint)
		maps.DeleteFunc(hint, func(_, text string) bool { return strings.TrimSpace(text) == "" })
		if len(hint) > 0 {
			hints = append(hints, hint)
		}
	}
	if len(hints) > problem.MaxHints {
		tooMany := i18n.Say("problem.too_many_hints", "limit", problem.MaxHints, "count", len(hints))
		return result.Fault("puzzle", tooMany)
	}
	if old.HintsFit && slices.EqualFunc(hints, old.Hints, maps.Equal) {
		return nil
	}
	return d.set(quarryFile, "puzzle.hints", orNil(hints, len(hints) > 0))
}

// These begin the names by which a Difference lists a puzzle's hints, as in hint.2.zh, and its starters' paths, as in
// starter.python.
const (
	HintField    = "hint."
	StarterField = "starter."
)

// hintsAndStarters has them in the form of settings, to be compared.
func (o *Outline) hintsAndStarters() Settings {
	fields := Settings{}
	if o.Puzzle == nil {
		return fields
	}
	for i, hint := range o.Puzzle.Hints {
		for language, text := range hint {
			fields[fmt.Sprintf("%s%d.%s", HintField, i+1, language)] = text
		}
	}
	for syntax, name := range o.Package.Starters {
		fields[StarterField+syntax] = name
	}
	return fields
}
