package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
	Legacy     bool // it is in the format from before versions
	UUID       string
	Derivation Derivation
	Par        int // or 0 to measure it
	Warnings   Notes

	Tests         []TestSource     // in judging order
	InvalidInputs []TestSource     // that input validators must refuse
	Interactions  []string         // the paths of sample dialogues
	Scoring       *Group           // nil unless it is scored
	Examples      [][]puzzle.Value // a puzzle's, as its setter gave them

	Solutions           []Solution
	Reference           string // the Go solver's path, or "" if every answer is supplied and there is none
	Generator           string // the stress generator's path
	Checker, Interactor *Validators
	InputValidators     []Source
	Includes            map[string]string // folders by language, or under "default"

	constants map[string]string
}

// Load reads a package and checks its form. What is wrong with it is reported all at once, in a
// *FaultError.
func Load(fsys fs.FS) (*Package, error) {
	l := &loader{Package: &Package{FS: fsys, Facts: Facts{Kind: Classic, MaxScore: 100 * unit.Point}}, groups: map[string]*groupSettings{}}
	if !l.exists("problem.yaml") {
		return nil, Fault("problem.yaml", "missing, so this is not a problem package")
	}
	m := l.readMetadata()
	l.findSolutions()
	l.WriteUp = l.readDocuments("solution", "solution")
	if s := l.readSettings(); l.Kind == Classic {
		l.readClassic(m, s)
	} else if l.Scored || len(l.list("output_validator")) > 0 || len(l.list("include")) > 0 {
		l.faults.Add(settingsFile, "a puzzle cannot be scored, or have an output validator or included files")
	}
	if l.err != nil {
		return nil, l.err
	}
	if err := l.faults.AsError(); err != nil {
		return nil, err
	}
	return l.Package, nil
}

func (l *loader) readClassic(m *metadata, s *settings) {
	if len(l.list("static_validator")) > 0 {
		l.faults.Add("static_validator", "static validators are not supported")
	}
	l.readStatements()
	l.findIncludes()
	l.findValidators(m, s)
	if l.Interactive = l.Interactor != nil; l.Interactive && l.Stress {
		l.faults.Add(settingsFile, "an interactive problem cannot have stress")
	}
	if l.findTests(m.ValidatorFlags, s.Generators); l.Scored && len(l.Tests) > 0 {
		l.readScoring()
		l.MaxScore = *cmp.Or(l.Scoring.Max, new(unit.Score))
	}
}

type loader struct {
	*Package
	faults Notes
	err    error // a failure to read, which is not the setter's doing
	groups map[string]*groupSettings
	// validatorScores is set if, in the legacy format, a test's score is the validator's to give.
	validatorScores bool
}

// faultOnce is for a file that many tests lead to.
func (l *loader) faultOnce(file, format string, args ...any) {
	if note := (Note{file, fmt.Sprintf(format, args...)}); !slices.Contains(l.faults, note) {
		l.faults = append(l.faults, note)
	}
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
	if info, err := fs.Stat(l.FS, dir); !l.found(err) || !info.IsDir() {
		return nil
	}
	entries, err := fs.ReadDir(l.FS, dir)
	l.found(err)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.ContainsAny(e.Name()[:1], ".-") })
}

// text returns "" for a file that is missing or at fault.
func (l *loader) text(name string) string {
	text, err := l.ReadText(name)
	l.found(l.faults.Absorb(err))
	return text
}

// ReadText reads a source, statement or settings file, however it was saved.
func (p *Package) ReadText(name string) (string, error) {
	text, isText, err := p.readIfText(name)
	if err == nil && !isText {
		err = Fault(name, "is not a text file")
	}
	return text, err
}

func (p *Package) readIfText(name string) (text string, isText bool, err error) {
	f, err := p.FS.Open(name)
	if err != nil {
		return "", false, err
	}
	defer f.Close()
	if info, err := f.Stat(); err != nil || info.IsDir() {
		return "", false, err
	}
	raw, err := io.ReadAll(io.LimitReader(f, int64(maxText)+1))
	if err != nil {
		return "", false, fmt.Errorf("read %s: %w", name, err)
	}
	if text = textenc.Decode(raw); strings.Count(text, "\x00") > 3 {
		return "", false, nil
	} else if unit.Bytes(len(raw)) > maxText {
		return "", false, Fault(name, "larger than %s", maxText)
	}
	return textenc.Printable(text), true, nil
}
