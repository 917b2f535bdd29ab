package lang

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Sources is a program's files. The names must be plain words to a shell.
type Sources struct {
	Files map[string]string `json:"files"` // UTF-8 text
	// Data has the files that are not text, which the program finds in its working folder.
	Data map[string][]byte `json:"data,omitempty"`
	// Entry is the file or class that the program starts in, for a language that could not tell.
	Entry string `json:"entry,omitempty"`
	// LinesBefore is how many lines Wrap has put before the author's first.
	LinesBefore int `json:"-"`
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

// Wrap joins text before and after a program's main file. Each part begins on a line of its own.
func (l *Language) Wrap(own Sources, before, after string) Sources {
	source, hasMain := own.Files[l.Source]
	if !hasMain {
		return own
	}
	before = withFinalNewline(before)
	wrapped := own
	wrapped.Files = maps.Clone(own.Files)
	wrapped.Files[l.Source] = before + withFinalNewline(source) + after
	wrapped.LinesBefore = strings.Count(before, "\n")
	return wrapped
}

func withFinalNewline(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// Overlay lays a package's included files over a program's own. If one of them is a driver, the program
// starts there, and the file of its own that had the driver's name is named for the stem.
func (l *Language) Overlay(own, included Sources, stem string) Sources {
	all := own
	all.Files = maps.Clone(own.Files)
	all.Data = map[string][]byte{}
	maps.Copy(all.Data, own.Data)
	if driver := l.driverAmong(included.Files); driver != "" {
		if source, named := own.Files[l.Source]; named {
			delete(all.Files, l.Source)
			all.Files[stem+l.Extension()] = source
		}
		if l.StartsInFile {
			all.Entry = driver
		} else {
			all.Entry = cmp.Or(own.Entry, l.DriverEntry)
		}
	}
	for name, text := range included.Files {
		delete(all.Data, name)
		all.Files[name] = text
	}
	for name, content := range included.Data {
		delete(all.Files, name)
		all.Data[name] = content
	}
	return all
}

func (l *Language) driverAmong(files map[string]string) string {
	for _, name := range l.startFiles() {
		if _, included := files[name]; included {
			return name
		}
	}
	return ""
}
