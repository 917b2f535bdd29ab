package problem

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"quarry/internal/puzzle"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// Limits on what a package holds.
const (
	MaxSource unit.Bytes = unit.MiB // for a submission too, whatever its problem allows
	maxText   unit.Bytes = unit.MiB
	maxTests             = 10_000
)

// Package is a problem as its setter wrote it. Limits.Time is zero if it is to be derived.
type Package struct {
	Facts
	FS         fs.FS
	Tests      []TestSource // in judging order
	Solutions  []Solution
	Reference  string // the Go solver's path, or "" if every answer is supplied and there is none
	Par        int    // or 0 to measure it
	Derivation Derivation
	Generator  string           // the stress generator's path
	Examples   [][]puzzle.Value // a puzzle's, as its setter gave them
	UUID       string
	Warnings   Notes
}

// Solution is a program filed under submissions/.
type Solution struct {
	Path   string
	Folder string // such as "accepted"
}

// Load reads a package and checks its form. What is wrong with it is reported all at once, in a
// *FaultError.
func Load(fsys fs.FS) (*Package, error) {
	l := &loader{Package: &Package{FS: fsys, Facts: Facts{Kind: Classic, Statements: map[string]string{}}}}
	if !l.exists("problem.yaml") {
		l.faults.Add("problem.yaml", "missing, so this is not a problem package")
		return nil, l.faults.AsError()
	}
	flags := l.readMetadata()
	l.refuseUnsupportedParts()
	l.findSolutions()
	if generators := l.readSettings(); l.Kind == Classic {
		l.readStatements()
		l.findTests(flags, generators)
	}
	if l.err != nil {
		return nil, l.err
	}
	if err := l.faults.AsError(); err != nil {
		return nil, err
	}
	return l.Package, nil
}

type loader struct {
	*Package
	faults Notes
	err    error // a failure to read, which is not the setter's doing
}

func (l *loader) exists(name string) bool {
	_, err := fs.Stat(l.FS, name)
	return l.found(err)
}

func (l *loader) found(err error) bool {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && l.err == nil {
		l.err = err
	}
	return err == nil
}

// list leaves out the names that the format says to disregard.
func (l *loader) list(dir string) []fs.DirEntry {
	entries, err := fs.ReadDir(l.FS, dir)
	l.found(err)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.ContainsAny(e.Name()[:1], ".-") })
}

// text returns "" for a file that is missing or at fault.
func (l *loader) text(name string) string {
	text, err := l.ReadText(name)
	if fault, ok := errors.AsType[*FaultError](err); ok {
		l.faults = append(l.faults, fault.Faults...)
	} else {
		l.found(err)
	}
	return text
}

// ReadText reads a source, statement or settings file, however it was saved.
func (p *Package) ReadText(name string) (string, error) {
	f, err := p.FS.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	raw, err := io.ReadAll(io.LimitReader(f, int64(maxText)+1))
	if err != nil {
		return "", fmt.Errorf("read %s: %w", name, err)
	}
	if unit.Bytes(len(raw)) > maxText {
		return "", Notes{{name, "larger than " + maxText.String()}}.AsError()
	}
	return textenc.Printable(textenc.Decode(raw)), nil
}

// refuseUnsupportedParts keeps a package from being judged in some other way than it asks.
func (l *loader) refuseUnsupportedParts() {
	for _, part := range []struct{ dir, what string }{
		{"output_validator", "custom output validators"}, {"output_validators", "custom output validators"},
		{"include", "included files"}, {"graders", "graders"}, {"static_validator", "static validators"},
	} {
		if len(l.list(part.dir)) > 0 {
			l.faults.Add(part.dir, "%s are not supported", part.what)
		}
	}
}

func (l *loader) readStatements() {
	for _, dir := range []string{"problem_statement", "statement"} {
		for _, entry := range l.list(dir) {
			if stem, ok := strings.CutSuffix(entry.Name(), ".md"); ok && stem == "problem" {
				l.Statements["en"] = l.text(path.Join(dir, entry.Name()))
			} else if language, named := strings.CutPrefix(stem, "problem."); ok && named {
				l.Statements[language] = l.text(path.Join(dir, entry.Name()))
			}
		}
	}
	if len(l.Statements) == 0 {
		l.Warnings.Add("statement", "there is no statement in Markdown, such as problem.en.md")
	}
}

func (l *loader) findSolutions() {
	for _, folder := range l.list("submissions") {
		if !folder.IsDir() {
			continue
		}
		for _, entry := range l.list(path.Join("submissions", folder.Name())) {
			name := path.Join("submissions", folder.Name(), entry.Name())
			if entry.IsDir() {
				l.Warnings.Add(name, "passed over: programs of several files are not supported")
			} else {
				l.Solutions = append(l.Solutions, Solution{Path: name, Folder: folder.Name()})
			}
		}
	}
}
