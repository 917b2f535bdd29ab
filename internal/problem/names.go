package problem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

var (
	// plainName is what can be put in a compiler's command line.
	plainName = regexp.MustCompile(`^\w[\w.+-]*(/\w[\w.+-]*)*$`)
	// The format says to disregard a file whose name is not plain, and that rids a package of
	// "1 copy.in" and "v.py~". A name in another alphabet is no such accident, and is kept.
	usableName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.+-]*$`)
)

// IsPlain reports whether a path is one that every judge takes, and that a compiler can be given.
func IsPlain(name string) bool { return plainName.MatchString(name) }

// IsUsableName reports whether a test or a program may have a name, which has no folder in it.
func IsUsableName(name string) bool { return usableName.MatchString(name) }

// list returns a folder's entries, but for hidden ones. It returns none if there is no such folder.
func (l *loader) list(dir string) []fs.DirEntry {
	info, err := fs.Stat(l.FS, dir)
	if err != nil {
		l.record(err)
		return nil
	}
	if !info.IsDir() {
		return nil
	}
	entries, err := fs.ReadDir(l.FS, dir)
	if err != nil {
		l.record(err)
		return nil
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
}

// listUsable is list for a folder of tests or programs, where names matter.
func (l *loader) listUsable(dir string) (usable []fs.DirEntry) {
	for _, entry := range l.list(dir) {
		if usableName.MatchString(entry.Name()) {
			usable = append(usable, entry)
		} else if !l.isBesideInput(dir, entry.Name()) { // One warning, on its input, is enough for a test.
			l.warnOfName(path.Join(dir, entry.Name()))
		}
	}
	return usable
}

// isBesideInput reports whether a file is a test's answer or the like, and the test's input exists.
func (l *loader) isBesideInput(dir, name string) bool {
	stem, ending := splitTestFile(name)
	return ending != "" && ending != ".in" && l.exists(path.Join(dir, stem+".in"))
}

// checkNamesWithin warns of the files that ReadProgram will leave out of a folder.
func (l *loader) checkNamesWithin(dir string) {
	for _, entry := range l.list(dir) {
		name := path.Join(dir, entry.Name())
		if !IsPlain(entry.Name()) {
			l.warnOfName(name)
		} else if entry.IsDir() {
			l.checkNamesWithin(name)
		}
	}
}

func (l *loader) warnOfName(name string) {
	if strings.HasPrefix(name, "data/secret/") && l.misnamedTest == "" {
		l.misnamedTest = name
	}
	l.warnings.Add(name, i18n.Say("problem.ignored_name"))
}
