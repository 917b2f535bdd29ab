package problem

import (
	"errors"
	"io/fs"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// loader fills in a Package. Its methods return no errors: they record what is wrong and go on, so
// that the setter learns of every fault at once.
type loader struct {
	*Package
	faults   result.Findings
	warnings Tally
	// readErr is the first failure to read a file, which is not the setter's doing.
	readErr error

	// settingsByFile has the settings of every folder and test that has been looked up.
	settingsByFile map[string]*groupSettings
	// settingsFolders are the folders beneath data/ that have a group's settings.
	settingsFolders []string
	// misnamedTest is the first file in data/secret that is ignored for its name.
	misnamedTest string
	// validatorScores is set if, in the legacy format, the validator gives each test's score.
	validatorScores bool
}

// Load reads a package and checks its form. What is wrong with it is reported all at once, in a
// *result.FaultError.
func Load(fsys fs.FS) (*Package, error) {
	pkg, faults, err := Inspect(fsys)
	if err != nil {
		return nil, err
	}
	if err := faults.AsError(); err != nil {
		return nil, err
	}
	return pkg, nil
}

// Inspect is Load for a package that is still being written. Beside its faults, it returns as much of the
// package as could be read.
func Inspect(fsys fs.FS) (*Package, result.Findings, error) {
	pkg := &Package{
		FS:    fsys,
		Tools: map[string]Source{},
		Facts: Facts{Kind: Classic, MaxScore: 100 * unit.Point},
	}
	l := &loader{Package: pkg, settingsByFile: map[string]*groupSettings{}}
	if !l.exists(metadataFile) {
		l.faults.Add(metadataFile, i18n.Say("problem.not_a_package"))
		return pkg, l.faults, l.readErr
	}
	m := l.readMetadata()
	l.findSolutions()
	l.readWriteUp()
	s := l.readSettings()
	if l.Kind == Classic {
		l.readClassic(m, s)
	} else if l.Scored || l.MultiPass || l.OutputOnly || l.hasFiles("output_validator") || l.hasFiles("include") {
		l.faults.Add(settingsFile, i18n.Say("problem.puzzle_with_judging_files"))
	}
	l.warnOfUnusedParts(s)

	if l.readErr != nil {
		return nil, nil, l.readErr
	}
	pkg.Warnings = l.warnings.Findings()
	return pkg, l.faults, nil
}

func (l *loader) readClassic(m *metadata, s *settings) {
	if l.hasFiles("static_validator") {
		l.faults.Add("static_validator", i18n.Say("problem.static_validator"))
	}
	l.readStatements()
	l.readAttachments()
	l.Includes = l.foldersByLanguage("include")
	l.findValidators(m, s)
	l.Interactive = l.Interactor != nil
	if l.Interactive && l.Stress {
		l.faults.Add(settingsFile, i18n.Say("problem.interactive_stress"))
	}
	if l.MultiPass {
		l.checkMultiPass()
	}
	l.readFiles(s.Files)
	l.readWrappings(s.Wrap)
	l.findTests(m.ValidatorFlags, s.Generators)
	if !valueOr(s.JudgeSamples, true) || l.OutputOnly {
		l.setSamplesAside()
	}
	l.readOutputOnly(s)
	l.readTestLimits(s.TestLimits)
	if l.Scored && len(l.Tests) > 0 {
		l.readScoring()
		l.MaxScore = l.Scoring.fullScore()
	}
	l.warnOfUnusedScoring()
	l.checkPromises()
}

// record keeps an error from reading a file, as a fault or as a failure of ours. That a file is
// missing is neither, since most files are optional.
func (l *loader) record(err error) {
	err = l.faults.Absorb(err)
	if l.readErr == nil && !errors.Is(err, fs.ErrNotExist) {
		l.readErr = err
	}
}

func (l *loader) exists(name string) bool {
	if _, err := fs.Stat(l.FS, name); err != nil {
		l.record(err)
		return false
	}
	return true
}

func (l *loader) hasFiles(dir string) bool { return len(l.list(dir)) > 0 }

// text returns "" for a file that is missing or at fault.
func (l *loader) text(name string) string {
	text, err := l.ReadText(name)
	if err != nil {
		l.record(err)
		return ""
	}
	return text
}
