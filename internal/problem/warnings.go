package problem

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/i18n"

	"go.yaml.in/yaml/v3"
)

// warnOfKey says that a key has no effect. That is no fault, since real contests add keys of their own.
func (l *loader) warnOfKey(file, key string) {
	l.warnings.Add(file, i18n.Say("problem.key_without_effect", "key", key))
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
	knownFolders = strings.Fields(`
		attachments data files generators include input_format_validators input_validators input_visualizer
		output_validator output_validators problem_statement solution statement static_validator submissions`)
	checkerName = regexp.MustCompile(`(?i)^(spj|chk|check|checker|interactor)\.(c|cc|cpp)$`)
)

// warnOfUnusedParts names what lies at the top of a package and does nothing.
func (l *loader) warnOfUnusedParts(s *settings) {
	programs := []string{s.Reference, s.Checker, s.Interactor, s.Stress}
	for _, g := range s.Generators {
		programs = append(programs, g.Run)
	}
	for _, files := range s.Wrap {
		programs = append(programs, files.Before, files.After)
	}
	if s.Puzzle != nil {
		programs = slices.AppendSeq(programs, maps.Values(s.Puzzle.Starters))
	}
	holdsProgram := map[string]bool{}
	for _, program := range programs {
		top, _, _ := strings.Cut(path.Clean(program), "/")
		holdsProgram[top] = true
	}
	for _, entry := range l.list(".") {
		name := entry.Name()
		switch {
		case holdsProgram[name]:
		case entry.IsDir() && !slices.Contains(knownFolders, name):
			l.warnings.Add(name, i18n.Say("problem.unused_folder"))
		case checkerName.MatchString(name) && l.Checker == nil && l.Interactor == nil:
			l.warnings.Add(name, i18n.Say("problem.unused_testlib_program"))
		}
	}
}
