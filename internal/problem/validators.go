package problem

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/compare"
)

// Protocol is how a checker or an interactor is called, and what its exit status means.
type Protocol string

// The protocols.
const (
	ICPC    Protocol = "icpc"
	Testlib Protocol = "testlib"
	// The rest are those of other judges' checkers, and have no interactors.

	HUSTOJ        Protocol = "hustoj"
	HUSTOJPercent Protocol = "hustoj-percent"
	QDUOJ         Protocol = "qduoj"
	SYZOJ         Protocol = "syzoj"
	Lemon         Protocol = "lemon"
)

// checkerProtocols are the values of checker_protocol.
var checkerProtocols = []Protocol{Testlib, HUSTOJ, HUSTOJPercent, QDUOJ, SYZOJ, Lemon}

// IsForeign reports whether the package format lacks the protocol, so that quarry.yaml names the program
// and an export needs a wrapper for it.
func (p Protocol) IsForeign() bool { return p != "" && p != ICPC }

// Scale says what the number means that a testlib program gives with quitp or _pc. Judges differ
// on it. Where a package names none, quitp gives a share up to 1 and points above that, and _pc a percentage.
type Scale string

// The scales.
const (
	Share          Scale = "share"            // of what the test is worth, from 0 to 1
	Percent        Scale = "percent"          // the same, from 0 to 100
	Points         Scale = "points"           // the test's score itself
	ShareOrPercent Scale = "share-or-percent" // a share up to 1, and above that a percentage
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

func (v *Validators) areForeign() bool { return v != nil && v.Protocol.IsForeign() }

// findValidators takes the programs that quarry.yaml names, or else the format's own.
func (l *loader) findValidators(m *metadata, s *settings) {
	l.InputValidators = append(l.programsIn("input_validators"), l.programsIn("input_format_validators")...)
	if len(l.InputValidators) == 0 && !l.Imported { // Few other judges have them.
		l.warnings.Add("input_validators", i18n.Say("problem.no_input_validator"))
	}
	l.validatorScores = slices.Contains(m.Validation, "score")
	interactive := slices.Contains(m.Validation, "interactive") || slices.Contains(m.Type, "interactive")
	l.Checker = l.namedProgram("checker", s.Checker, l.readProtocol(s))
	l.Interactor = l.namedProgram("interactor", s.Interactor, Testlib)
	switch {
	case s.Comparison != "" && !interactive && l.exists(WrapperSettings): // That validator is for other judges.
	case l.Checker == nil && l.Interactor == nil:
		l.findOutputValidators(m, interactive)
	case interactive && l.Interactor == nil:
		l.faults.Add(settingsFile, i18n.Say("problem.testlib_checker_needs_interactor"))
	}
	l.readLayout(s.Comparison)
	l.readScale(s.PointsScale)
	l.readTranscript(s.Transcript)
}

func (l *loader) readProtocol(s *settings) Protocol {
	switch {
	case s.Protocol == "":
		return Testlib
	case !slices.Contains(checkerProtocols, s.Protocol):
		l.faults.Add(settingsFile, i18n.Say("problem.bad_checker_protocol", "value", s.Protocol))
	case s.Checker == "":
		l.faults.Add(settingsFile, i18n.Say("problem.protocol_without_checker"))
	}
	return s.Protocol
}

// readLayout comes once the validators are known, since it is for a problem whose outputs they do not decide on.
func (l *loader) readLayout(layout compare.Layout) {
	switch {
	case layout == "":
	case !layout.IsValid():
		l.faults.Add(settingsFile, i18n.Say("problem.bad_comparison", "value", layout))
	case l.Checker != nil || l.Interactor != nil:
		l.warnOfKey(settingsFile, "comparison")
	default:
		l.Comparison = layout
	}
}

func (l *loader) checkMultiPass() {
	deciding := cmp.Or(l.Interactor, l.Checker)
	if deciding == nil || deciding.areForeign() || len(deciding.Sources) != 1 {
		l.faults.Add(metadataFile, i18n.Say("problem.multi_pass_needs_validator"))
	}
	if l.Stress {
		l.faults.Add(settingsFile, i18n.Say("problem.multi_pass_stress"))
	}
}

func (l *loader) namedProgram(key, name string, protocol Protocol) *Validators {
	if name == "" {
		return nil
	}
	name = path.Clean(name)
	if !fs.ValidPath(name) || name == "." || !l.exists(name) {
		l.faults.Add(settingsFile, i18n.Say("problem.want_program", "key", key, "value", name))
		return &Validators{Protocol: protocol}
	}
	return &Validators{Protocol: protocol, Sources: []Source{l.source(name)}}
}

func (l *loader) findOutputValidators(m *metadata, interactive bool) {
	own := l.outputValidators()
	custom := slices.Contains(m.Validation, "custom")
	switch {
	case len(own) == 0 && (custom || interactive):
		l.faults.Add(metadataFile, i18n.Say("problem.no_output_validator"))
	case len(own) > 1 && interactive:
		l.faults.Add("output_validators", i18n.Say("problem.want_one_interactor"))
	case interactive:
		l.Interactor = &Validators{Protocol: ICPC, Sources: own}
	case len(own) > 0 && !custom && m.Validation != nil:
		l.faults.Add(metadataFile, i18n.Say("problem.validator_with_default_validation"))
	case len(own) > 0:
		l.Checker = &Validators{Protocol: ICPC, Sources: own}
		if l.Legacy && !custom {
			l.warnings.Add(metadataFile, i18n.Say("problem.validator_without_custom"))
		}
	}
}

// outputValidators prefers output_validator to output_validators. That folder is itself the program,
// except in drafts of the format, where the program is a folder within it.
func (l *loader) outputValidators() []Source {
	entries := l.listUsable("output_validator")
	if len(entries) == 0 {
		return l.programsIn("output_validators")
	}
	if l.exists("output_validators") {
		l.warnings.Add("output_validators", i18n.Say("problem.superseded", "other", "output_validator"))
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
	if err != nil {
		l.record(err)
		return false
	}
	return files.Mentions(pattern)
}

func (l *loader) readScale(scale Scale) {
	l.Scale = scale
	switch {
	case !slices.Contains([]Scale{"", Share, Percent, Points, ShareOrPercent}, scale):
		l.faults.Add(settingsFile, i18n.Say("problem.unknown_points_scale", "value", scale))
	case scale != "" && !l.Checker.useTestlib() && !l.Interactor.useTestlib():
		l.warnOfKey(settingsFile, "points_scale")
	case scale == "" && (l.testlibMentions(l.Checker, givesPoints) || l.testlibMentions(l.Interactor, givesPoints)):
		l.warnings.Add(settingsFile, i18n.Say("problem.points_scale_unset"))
	}
}

func (l *loader) readTranscript(given Transcript) {
	switch {
	case given != "" && given != CompareTranscript && given != IgnoreTranscript:
		l.faults.Add(settingsFile, i18n.Say("problem.bad_transcript", "value", given))
	case !l.Interactor.useTestlib() || l.Checker != nil:
		if given != "" {
			l.warnOfKey(settingsFile, "transcript")
		}
	case given != "":
		l.Transcript = given
	case l.testlibMentions(l.Interactor, writesTranscript):
		// Since the interactor is known to write the file, an empty one is an output too.
		l.Transcript = CompareTranscript
		l.warnings.Add(settingsFile, i18n.Say("problem.transcript_unset"))
	default:
		l.Transcript = CompareIfWritten
	}
}
