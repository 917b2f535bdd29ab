package problem

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/result"

	"go.yaml.in/yaml/v3"
)

// maxWarnings is how many different ones a Tally spells out.
const maxWarnings = 100

// Tally collects warnings, and gives one that many files share just once. The zero value is empty.
type Tally struct {
	first result.Findings
	files map[result.Message]map[string]bool // by message
}

// Add notes a warning on a file.
func (t *Tally) AddTempProse(file, format string, args ...any) {
	message := i18n.Prose(fmt.Sprintf(format, args...))
	if t.files == nil {
		t.files = map[result.Message]map[string]bool{}
	}
	if t.files[message] == nil {
		t.files[message] = map[string]bool{}
		t.first = append(t.first, result.Finding{file, message})
	}
	t.files[message][file] = true
}

// Findings has each warning with the first file that it was given for.
func (t *Tally) Findings() (notes result.Findings) {
	for _, note := range t.first[:min(len(t.first), maxWarnings)] {
		if others := len(t.files[note.Message]) - 1; others > 0 {
			notes.AddTempProse(note.File, "%s (and in %d more files)", note.Message, others)
		} else {
			notes = append(notes, note)
		}
	}
	if len(t.first) > maxWarnings {
		notes.AddTempProse(".", "and %d more", len(t.first)-maxWarnings)
	}
	return notes
}

func (l *loader) warn(file, format string, args ...any) {
	l.warnings.AddTempProse(file, format, args...)
}

// warnOfKey is no fault, since real contests add keys of their own.
func (l *loader) warnOfKey(file, key string) {
	l.warn(file, "the key %.60q has no effect in Quarry", key)
}

// warnOfUnused keeps a mistyped key from passing in silence. Those in harmless are the format's, and
// ask nothing of a judge.
func (l *loader) warnOfUnused(file string, rest map[string]yaml.Node, harmless ...string) {
	for _, key := range slices.Sorted(maps.Keys(rest)) {
		if !slices.Contains(harmless, key) {
			l.warnOfKey(file, key)
		}
	}
}

var (
	// knownFolders are those that Quarry reads, or that the format asks no judge to use.
	knownFolders = strings.Fields(`attachments data files generators include input_format_validators input_validators
		input_visualizer output_validator output_validators problem_statement solution statement static_validator submissions`)
	checkerName = regexp.MustCompile(`(?i)^(spj|chk|check|checker|interactor)\.(c|cc|cpp)$`)
)

// warnOfUnusedParts names what lies at the top of a package and does nothing.
func (l *loader) warnOfUnusedParts(s *settings) {
	named := []string{s.Reference, s.Checker, s.Interactor, s.Stress}
	for _, g := range s.Generators {
		named = append(named, g.Run)
	}
	for i, name := range named {
		named[i], _, _ = strings.Cut(path.Clean(name), "/")
	}
	for _, entry := range l.list(".") {
		name := entry.Name()
		switch {
		case slices.Contains(named, name):
		case entry.IsDir() && !slices.Contains(knownFolders, name):
			l.warn(name, "Quarry does not use this folder")
		case checkerName.MatchString(name) && l.Checker == nil && l.Interactor == nil:
			l.warn(name, "is not used; to judge with a testlib program, name it in quarry.yaml as checker or interactor")
		}
	}
}
