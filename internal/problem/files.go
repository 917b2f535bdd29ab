package problem

import (
	"maps"
	"path"
	"regexp"
	"slices"

	"quarry/internal/base/i18n"
)

// Files names those in its working folder that a program reads and writes. "" is the standard stream.
type Files struct {
	Input  string `json:"input,omitempty" yaml:"input,omitempty"`
	Output string `json:"output,omitempty" yaml:"output,omitempty"`
}

// Any reports whether either is a file.
func (f Files) Any() bool { return f != Files{} }

// fileName can stand in any language's string literal as it is.
var fileName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]{0,63}$`)

func (l *loader) readFiles(files Files) {
	for _, name := range []string{files.Input, files.Output} {
		if name == "" {
			continue
		}
		if !fileName.MatchString(name) {
			l.faults.Add(settingsFile, i18n.Say("problem.bad_file_name", "value", name))
			continue
		}
		for _, folder := range slices.Sorted(maps.Values(l.Includes)) {
			if included := path.Join(folder, name); l.exists(included) {
				l.faults.Add(included, i18n.Say("problem.included_file_is_named"))
			}
		}
	}
	if files.Any() && files.Input == files.Output {
		l.faults.Add(settingsFile, i18n.Say("problem.one_file_for_both"))
	}
	if files.Any() && l.Interactive {
		l.faults.Add(settingsFile, i18n.Say("problem.interactive_with_files"))
	}
	l.Files = files
}
