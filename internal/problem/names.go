package problem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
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

// list leaves out the hidden files of a folder.
func (l *loader) list(dir string) []fs.DirEntry {
	if info, err := fs.Stat(l.FS, dir); !l.found(err) || !info.IsDir() {
		return nil
	}
	entries, err := fs.ReadDir(l.FS, dir)
	l.found(err)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
}

// listUsable is list for a folder of tests or programs, where names matter.
func (l *loader) listUsable(dir string) []fs.DirEntry {
	return slices.DeleteFunc(l.list(dir), func(e fs.DirEntry) bool {
		if usableName.MatchString(e.Name()) {
			return false
		}
		// A test is named once, by its input.
		if stem, ending := splitTestFile(e.Name()); ending == ".in" || ending == "" || !l.exists(path.Join(dir, stem+".in")) {
			l.warnOfName(path.Join(dir, e.Name()))
		}
		return true
	})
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
	l.warn(name, "is ignored, as the format says of a name that has more than letters, digits, _, . and -; "+
		"rename it if it is meant to be used")
}
