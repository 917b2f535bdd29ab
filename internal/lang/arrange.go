package lang

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ErrUnknown means that a program is in no language of the table.
var ErrUnknown = errors.New("it is in no language that Quarry has")

var python2 = regexp.MustCompile(`^#!.*python2`)

// Arrange tells the language of a package's program and names its files for the compiler. The
// language and the entry point may be "", to have them worked out.
func (t Table) Arrange(files map[string]string, language, entry string) (*Language, Sources, error) {
	byLanguage := t.groupByLanguage(files)
	if language == "" {
		ids := slices.Sorted(maps.Keys(byLanguage))
		if len(ids) == 0 {
			return nil, Sources{}, ErrUnknown
		}
		if len(ids) > 1 {
			return nil, Sources{}, fmt.Errorf("%w: it mixes %s", ErrUnknown, strings.Join(ids, " and "))
		}
		language = ids[0]
	}
	l, ok := t.Find(language)
	if !ok {
		return nil, Sources{}, ErrUnknown
	}
	names := l.sourcesAmong(files, byLanguage)
	if len(names) == 0 {
		return nil, Sources{}, ErrUnknown
	}
	sources := Sources{Files: maps.Clone(files)}
	if len(names) == 1 {
		delete(sources.Files, names[0])
		sources.Files[l.Source] = files[names[0]]
		return l, sources, nil
	}
	sources.Entry = entry
	if entry == "" && l.StartsInFile {
		sources.Entry = l.likeliestStart(names)
	}
	return l, sources, nil
}

// groupByLanguage lists the files' names in order, by the ID of the language that claims their extension.
func (t Table) groupByLanguage(files map[string]string) map[string][]string {
	byLanguage := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if l, ok := t.ForFile(name); ok && !python2.MatchString(files[name]) {
			byLanguage[l.ID] = append(byLanguage[l.ID], name)
		}
	}
	return byLanguage
}

// sourcesAmong names the files that are in l. A file that is alone is, whatever its extension.
func (l *Language) sourcesAmong(files map[string]string, byLanguage map[string][]string) []string {
	if len(files) == 1 {
		return slices.Collect(maps.Keys(files))
	}
	if names := byLanguage[l.ID]; names != nil {
		return names
	}
	return byLanguage[l.Syntax] // a dialect's extensions are claimed by its base
}

// startFiles are the names that mark a file as the one in which a program starts.
func (l *Language) startFiles() []string { return []string{"__main__" + l.Extension(), l.Source} }

func (l *Language) likeliestStart(names []string) string {
	for _, name := range names {
		if slices.Contains(l.startFiles(), name) {
			return name
		}
	}
	return names[0]
}

// Dialects lists the entries that can be given the same files as l, with l first.
func (t Table) Dialects(l *Language) []*Language {
	dialects := []*Language{l}
	for i := range t {
		other := &t[i]
		if other.ID != l.ID && other.Syntax == l.Syntax && other.Extension() == l.Extension() {
			dialects = append(dialects, other)
		}
	}
	return dialects
}

// Compiles reports whether a file is one of a program's sources, and not a header or data.
func (l *Language) Compiles(name string) bool {
	ext := path.Ext(name)
	return name == l.Source || slices.Contains(l.Extensions, ext) || slices.Contains(l.AlsoCompiles, ext)
}
