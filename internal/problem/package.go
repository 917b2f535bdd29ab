package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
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
	Warnings   result.Findings

	DataEncoding textenc.DataEncoding // that the package names for its test data, if any
	// PrefersPyPy says that its authors ran their Python solutions under PyPy, as the format's own tools do.
	PrefersPyPy bool

	Tests          []TestSource     // in judging order
	InvalidInputs  []TestSource     // that input validators must refuse
	InvalidOutputs []TestSource     // whose OutputFile must be refused
	ValidOutputs   []TestSource     // whose OutputFile must be accepted
	Interactions   []string         // the paths of sample dialogues
	Scoring        *Group           // nil unless it is scored
	Examples       [][]puzzle.Value // a puzzle's, as its setter gave them

	Solutions           []Solution
	Reference           string // the Go solver's path, or "" if every answer is supplied and there is none
	Generator           string // the stress generator's path
	Checker, Interactor *Validators
	Scale               Scale
	Transcript          Transcript
	InputValidators     []Source
	Includes            map[string]string // folders by language, or under "default"

	constants map[string]string
}

// Load reads a package and checks its form. What is wrong with it is reported all at once, in a
// *result.FaultError.
func Load(fsys fs.FS) (*Package, error) {
	l := &loader{Package: &Package{FS: fsys, Facts: Facts{Kind: Classic, MaxScore: 100 * unit.Point}}, groups: map[string]*groupSettings{}}
	if !l.exists("problem.yaml") {
		return nil, result.FaultTempProse("problem.yaml", "missing, so this is not a problem package")
	}
	m := l.readMetadata()
	l.findSolutions()
	l.readWriteUp()
	s := l.readSettings()
	if l.Kind == Classic {
		l.readClassic(m, s)
	} else if l.Scored || len(l.list("output_validator")) > 0 || len(l.list("include")) > 0 {
		l.faults.AddTempProse(settingsFile, "a puzzle cannot be scored, or have an output validator or included files")
	}
	l.warnOfUnusedParts(s)
	l.Warnings = l.warnings.Findings()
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
		l.faults.AddTempProse("static_validator", "static validators are not supported")
	}
	l.readStatements()
	l.readAttachments()
	l.Includes = l.foldersByLanguage("include")
	l.findValidators(m, s)
	if l.Interactive = l.Interactor != nil; l.Interactive && l.Stress {
		l.faults.AddTempProse(settingsFile, "an interactive problem cannot have stress")
	}
	l.findTests(m.ValidatorFlags, s.Generators)
	if l.Scored && len(l.Tests) > 0 {
		l.readScoring()
		l.MaxScore = *cmp.Or(l.Scoring.Max, new(unit.Score))
	}
	l.warnOfUnusedScoring()
	l.checkPromises()
}

type loader struct {
	*Package
	faults   result.Findings
	warnings Tally
	err      error // a failure to read, which is not the setter's doing
	groups   map[string]*groupSettings
	// settingsFolders are those beneath data/ that have a group's settings.
	settingsFolders []string
	misnamedTest    string // the first secret file that is ignored for its name
	// validatorScores is set if, in the legacy format, a test's score is the validator's to give.
	validatorScores bool
}

// faultOnce is for a file that many tests lead to.
func (l *loader) faultOnce(file, format string, args ...any) {
	if note := (result.Finding{file, i18n.Prose(fmt.Sprintf(format, args...))}); !slices.Contains(l.faults, note) {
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
		err = result.FaultTempProse(name, "is not a text file")
	}
	return text, err
}

func (p *Package) readIfText(name string) (text string, isText bool, err error) {
	if p.IsFolder(name) {
		return "", false, nil
	}
	raw, err := p.readBytes(name, maxText)
	if err != nil {
		return "", false, err
	}
	text, isText = asText(raw)
	if isText && unit.Bytes(len(raw)) > maxText {
		return "", false, result.FaultTempProse(name, "larger than %s", maxText)
	}
	return text, isText, nil
}

// readBytes returns one byte more than the limit if the file is longer than that.
func (p *Package) readBytes(name string, limit unit.Bytes) ([]byte, error) {
	f, err := p.FS.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	raw, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	return raw, nil
}

func asText(raw []byte) (text string, isText bool) {
	text = textenc.Decode(raw)
	if strings.Count(text, "\x00") > 3 {
		return "", false
	}
	return textenc.Printable(text), true
}
