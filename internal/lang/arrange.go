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
	byLanguage := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if l, ok := t.ForFile(name); ok && !python2.MatchString(files[name]) {
			byLanguage[l.ID] = append(byLanguage[l.ID], name)
		}
	}
	if ids := slices.Sorted(maps.Keys(byLanguage)); language == "" && len(ids) > 1 {
		return nil, Sources{}, fmt.Errorf("%w: it mixes %s", ErrUnknown, strings.Join(ids, " and "))
	} else if language == "" && len(ids) == 1 {
		language = ids[0]
	}
	l, ok := t.Find(language)
	if !ok {
		return nil, Sources{}, ErrUnknown
	}
	names := byLanguage[language]
	if len(files) == 1 {
		names = slices.Collect(maps.Keys(files))
	} else if names == nil { // the files of a dialect go by its base's name
		names = byLanguage[l.Syntax]
	}
	if len(names) == 0 {
		return nil, Sources{}, ErrUnknown
	}
	sources := Sources{Files: maps.Clone(files), Entry: entry}
	if len(names) == 1 {
		delete(sources.Files, names[0])
		sources.Files[l.Source], sources.Entry = files[names[0]], ""
	} else if entry == "" && l.StartsInFile {
		starts := func(name string) bool { return slices.Contains([]string{"__main__" + l.Extension(), l.Source}, name) }
		sources.Entry = names[max(0, slices.IndexFunc(names, starts))]
	}
	return l, sources, nil
}

// Dialects lists the entries that can be given the same files as l, with l first.
func (t Table) Dialects(l *Language) []*Language {
	dialects := []*Language{l}
	for i := range t {
		if other := &t[i]; other.ID != l.ID && other.Syntax == l.Syntax && other.Extension() == l.Extension() {
			dialects = append(dialects, other)
		}
	}
	return dialects
}

// Compiles reports whether a file is one of a program's sources, and not a header or data.
func (l *Language) Compiles(name string) bool {
	return name == l.Source || slices.Contains(l.Extensions, path.Ext(name)) || slices.Contains(l.AlsoCompiles, path.Ext(name))
}

// Scripts is the toolchain of a program that brings shell scripts: build, which may be absent, and
// run. They have only the system's own compilers.
func Scripts(id string) *Toolchain {
	t := &Toolchain{Key: id, banner: "sh", Language: &Language{
		ID: id, Name: "shell", Version: "echo sh", Run: []string{"/bin/sh", "-c", `exec /program/run "$@"`, "run"},
		Compile: `cp -R . $OUT; cd $OUT; if test -e build; then ./build; fi; test -e run || { echo "there is no file run"; exit 1; }`,
	}}
	t.seal = t.fingerprint()
	return t
}
