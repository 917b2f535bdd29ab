package problem

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
)

// Protocol is how a checker or an interactor is called, and what its exit status means.
type Protocol string

// The protocols.
const (
	ICPC    Protocol = "icpc"
	Testlib Protocol = "testlib"
)

// Scale says what the number means that a testlib program gives with quitp or _pc. Judges differ
// on it. Where a package names none, quitp gives a share up to 1 and points above that, and _pc a percentage.
type Scale string

// The scales.
const (
	Share   Scale = "share"   // of what the test is worth, from 0 to 1
	Percent Scale = "percent" // the same, from 0 to 100
	Points  Scale = "points"  // the test's score itself
)

// Transcript says what becomes of the file that a testlib interactor writes, if no checker reads it.
// It is "" in a problem that was built without asking, where a file that differs from the answer may
// be either a wrong output or a mere log.
type Transcript string

// What can become of it.
const (
	CompareTranscript Transcript = "compare"
	CompareIfWritten  Transcript = "compare-if-written"
	IgnoreTranscript  Transcript = "ignore"
)

// Validators are the programs that decide on an output. All must accept it.
type Validators struct {
	Protocol Protocol
	Sources  []Source
}

func (v *Validators) useTestlib() bool { return v != nil && v.Protocol == Testlib }

// findValidators takes the testlib programs that quarry.yaml names, or else the format's own.
func (l *loader) findValidators(m *metadata, s *settings) {
	l.InputValidators = append(l.programsIn("input_validators"), l.programsIn("input_format_validators")...)
	if len(l.InputValidators) == 0 {
		l.warn("input_validators", "there is no input validator")
	}
	l.validatorScores = slices.Contains(m.Validation, "score")
	interactive := slices.Contains(m.Validation, "interactive") || slices.Contains(m.Type, "interactive")
	l.Checker = l.testlibProgram("checker", s.Checker)
	l.Interactor = l.testlibProgram("interactor", s.Interactor)
	switch {
	case l.Checker == nil && l.Interactor == nil:
		l.findOutputValidators(m, interactive)
	case interactive && l.Interactor == nil:
		l.faults.AddTempProse(settingsFile, "the problem is interactive, so a testlib checker needs a testlib interactor too")
	}
	l.readScale(s.PointsScale)
	l.readTranscript(s.Transcript)
}

func (l *loader) testlibProgram(key, name string) *Validators {
	if name == "" {
		return nil
	}
	name = path.Clean(name)
	if !fs.ValidPath(name) || name == "." || !l.exists(name) {
		l.faults.AddTempProse(settingsFile, "%s must name a program in the package, got %q", key, name)
		return &Validators{Protocol: Testlib}
	}
	return &Validators{Protocol: Testlib, Sources: []Source{l.source(name)}}
}

func (l *loader) findOutputValidators(m *metadata, interactive bool) {
	own := l.outputValidators()
	custom := slices.Contains(m.Validation, "custom")
	switch {
	case len(own) == 0 && (custom || interactive):
		l.faults.AddTempProse("problem.yaml", "the problem is interactive or has custom validation, but there is no output validator")
	case len(own) > 1 && interactive:
		l.faults.AddTempProse("output_validators", "an interactive problem must have exactly one")
	case interactive:
		l.Interactor = &Validators{ICPC, own}
	case len(own) > 0 && !custom && m.Validation != nil:
		l.faults.AddTempProse("problem.yaml",
			"validation is default, but there is an output validator; set validation: custom, or remove it")
	case len(own) > 0:
		l.Checker = &Validators{ICPC, own}
		if l.Legacy && !custom {
			l.warn("problem.yaml", "the output validator is used, though other judges would want validation: custom")
		}
	}
}

// outputValidators prefers the singular, which is the folder of one program, though drafts of the
// format put that in a folder of its own.
func (l *loader) outputValidators() []Source {
	entries := l.listUsable("output_validator")
	if len(entries) == 0 {
		return l.programsIn("output_validators")
	}
	if l.exists("output_validators") {
		l.warn("output_validators", "is ignored in favour of %s", "output_validator")
	}
	if len(entries) == 1 && entries[0].IsDir() {
		return l.programsIn("output_validator")
	}
	return []Source{l.source("output_validator")}
}

var (
	givesPoints      = regexp.MustCompile(`\b(quitp|_pc)\s*\(|\b(_points|_partially)\b`)
	writesTranscript = regexp.MustCompile(`\btout\s*(<<|\.(put|write)\b)|\bfprintf\s*\(\s*tout\b`)
)

// testlibMentions reports whether a pattern is in the source of a testlib checker or interactor.
func (l *loader) testlibMentions(v *Validators, pattern *regexp.Regexp) bool {
	if !v.useTestlib() || len(v.Sources) == 0 {
		return false
	}
	files, err := l.ReadProgram(v.Sources[0])
	l.found(l.faults.Absorb(err))
	return files.Mentions(pattern)
}

func (l *loader) readScale(scale Scale) {
	l.Scale = scale
	switch {
	case !slices.Contains([]Scale{"", Share, Percent, Points}, scale):
		l.faults.AddTempProse(settingsFile, "points_scale must be share, percent or points, got %.40q", scale)
	case scale != "" && !l.Checker.useTestlib() && !l.Interactor.useTestlib():
		l.warnOfKey(settingsFile, "points_scale")
	case scale == "" && (l.testlibMentions(l.Checker, givesPoints) || l.testlibMentions(l.Interactor, givesPoints)):
		l.warn(settingsFile, "a testlib program gives partial results, and judges differ on what their numbers mean. "+
			"Set points_scale to share (0 to 1), percent or points. Until then quitp(1) is full marks, "+
			"quitp(2) is 2 points and _pc(2) is 2 percent")
	}
}

func (l *loader) readTranscript(given Transcript) {
	switch {
	case given != "" && given != CompareTranscript && given != IgnoreTranscript:
		l.faults.AddTempProse(settingsFile, "transcript must be compare or ignore, got %.40q", given)
	case !l.Interactor.useTestlib() || l.Checker != nil:
		if given != "" {
			l.warnOfKey(settingsFile, "transcript")
		}
	case given != "":
		l.Transcript = given
	case l.testlibMentions(l.Interactor, writesTranscript):
		// Here an empty file is an output too: that of a program which said nothing.
		l.Transcript = CompareTranscript
		l.warn(settingsFile, "the interactor writes to tout and there is no checker, so what it writes is compared "+
			"with each test's answer. Set transcript: compare to agree, or transcript: ignore if the interactor alone decides")
	default:
		l.Transcript = CompareIfWritten
	}
}
