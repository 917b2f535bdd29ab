package problem

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem/puzzle"
)

// maxStarter keeps a puzzle's page light, which has the starters of all languages.
const maxStarter = 64 * unit.KiB

// readStarters takes the paths of the programs that a puzzle's players begin from, by syntax.
func (l *loader) readStarters(paths map[string]string) {
	for _, syntax := range slices.Sorted(maps.Keys(paths)) {
		if !slices.Contains(puzzle.Syntaxes(), syntax) {
			l.puzzleFault(i18n.Say("problem.bad_starter_language",
				"language", syntax, "languages", strings.Join(puzzle.Syntaxes(), ", ")))
			continue
		}
		name := path.Clean(paths[syntax])
		if !fs.ValidPath(name) || !l.exists(name) || l.IsFolder(name) {
			l.puzzleFault(i18n.Say("problem.no_starter_file", "language", syntax, "value", paths[syntax]))
			continue
		}
		l.readStarter(syntax, name)
	}
}

func (l *loader) readStarter(syntax, name string) {
	if l.Starters == nil {
		l.Starters = map[string]string{}
		l.Templates = map[string]string{}
	}
	l.Starters[syntax] = name

	source, err := l.ReadText(name)
	if err != nil {
		l.record(err)
		return
	}
	source = l.fillConstants(source)
	if syntax == "go" {
		source = withoutIgnoreConstraint(source)
	}
	limit := min(maxStarter, l.Limits.Source)
	switch {
	case strings.TrimSpace(source) == "":
		l.faults.Add(name, i18n.Say("problem.empty_starter"))
	case unit.Bytes(len(source)) > limit:
		l.faults.Add(name, i18n.Say("problem.file_too_large", "limit", limit))
	default:
		l.Templates[syntax] = source
	}
}

// withoutIgnoreConstraint drops the line that keeps a file out of the Go module around its package. It would
// mean nothing to a player.
func withoutIgnoreConstraint(source string) string {
	first, rest, _ := strings.Cut(source, "\n")
	if strings.TrimSpace(first) != "//go:build ignore" {
		return source
	}
	return strings.TrimLeft(rest, "\r\n")
}
