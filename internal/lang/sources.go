package lang

import (
	"maps"
	"slices"
	"strings"
)

// Sources is the UTF-8 text of a program, by file. The names must be plain words to a shell.
type Sources struct {
	Files map[string]string `json:"files"`
	// Entry is the file or class that the program starts in, for a language that could not tell.
	Entry string `json:"entry,omitempty"`
}

// Own is all of the program's text, to be measured.
func (s Sources) Own() string {
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		texts = append(texts, s.Files[name])
	}
	return strings.Join(texts, "\n")
}

// Single is a program of one file.
func (l *Language) Single(source string) Sources {
	return Sources{Files: map[string]string{l.Source: source}}
}
