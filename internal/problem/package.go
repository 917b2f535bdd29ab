package problem

import (
	"fmt"
	"io"
	"io/fs"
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
	Legacy     bool // it is in the legacy version of the format
	UUID       string
	Derivation Derivation // of a time limit
	Par        int        // or 0 to measure it
	Warnings   result.Findings

	DataEncoding textenc.DataEncoding // that the package names for its test data, if any
	// PrefersPyPy says that its authors ran their Python solutions under PyPy, as the format's own tools do.
	PrefersPyPy bool
	// Imported says that it was in use on another judge. A solution or an input validator that fails is then a
	// warning, since neither bears on a verdict.
	Imported bool

	Tests           []TestSource      // in judging order
	UnjudgedSamples []TestSource      // that are shown and can be run, and are none of Tests
	InvalidInputs   []TestSource      // that input validators must refuse
	InvalidOutputs  []TestSource      // whose OutputFile must be refused
	ValidOutputs    []TestSource      // whose OutputFile must be accepted
	Interactions    []string          // the paths of sample dialogues
	Scoring         *Group            // nil unless it is scored
	Examples        [][]puzzle.Value  // a puzzle's, as its setter gave them
	Hints           []Hint            // a puzzle's
	Starters        map[string]string // the paths of a puzzle's Templates, by syntax

	Solutions       []Solution
	Reference       string            // the solver's path, or "" if every answer is supplied and there is none
	Generator       string            // the stress generator's path
	Tools           map[string]Source // the solver and the generators, by path
	Checker         *Validators
	Interactor      *Validators
	Scale           Scale
	Transcript      Transcript
	InputValidators []Source
	Includes        map[string]string        // folders by language, or under "default"
	Wrappings       map[string]WrappingFiles // by language

	constants map[string]string
}

// ReadText reads a source, statement or settings file, however it was saved.
func (p *Package) ReadText(name string) (string, error) {
	text, isText, err := p.readIfText(name)
	if err != nil {
		return "", err
	}
	if !isText {
		return "", result.Fault(name, i18n.Say("problem.not_text"))
	}
	return text, nil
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
		return "", false, result.Fault(name, i18n.Say("problem.file_too_large", "limit", maxText))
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

// asText puts up with a few stray NULs, and takes more as the sign of a binary file.
func asText(raw []byte) (text string, isText bool) {
	text = textenc.Decode(raw)
	if strings.Count(text, "\x00") > 3 {
		return "", false
	}
	return textenc.Printable(text), true
}
