package judge

import (
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/lang"
	"quarry/internal/result"
)

// Advice is for habits that other judges and older compilers allow, and whose failure here says
// nothing of its cause. It never changes a verdict.

var (
	// C++20 reads a word only into an array, whose size it knows.
	readsIntoPointer = regexp.MustCompile(
		`error: no match for .operator>>. \(operand types are .*istream.* and .(unsigned )?char ?\*.\)`)
	voidMain = regexp.MustCompile(`(?m)^[ \t]*void\s+main\s*\(`)
)

// explainCompiling returns the compiler's messages and the advice, if there is any. The messages then
// end with it, for a reader who looks only at them.
func explainCompiling(l *lang.Language, compiled lang.Compilation) (log string, advice i18n.Message) {
	switch {
	case !compiled.TooLarge.IsZero():
		return compiled.Log, compiled.TooLarge
	case compiled.Program == nil && compiled.LinesBefore > 0:
		advice = i18n.Say("advice.wrapped", "line", compiled.LinesBefore+1)
		return compiled.Log + "\n\n" + advice.String(), advice
	case compiled.Program == nil && l.Syntax == "cpp" && readsIntoPointer.MatchString(compiled.Log):
		advice = i18n.Say("advice.reads_into_pointer")
		return compiled.Log + "\n\n" + advice.String(), advice
	}
	return compiled.Log, i18n.Message{}
}

// adviseOnVerdict looks only at the source and the verdict, so it gives away nothing of a secret test.
func adviseOnVerdict(l *lang.Language, sources lang.Sources, verdict result.Verdict) i18n.Message {
	if verdict == result.RuntimeError && l.Syntax == "c" && voidMain.MatchString(sources.Own()) {
		return i18n.Say("advice.void_main")
	}
	return i18n.Message{}
}

// adviseOnOutput is for a run whose output does not show what is wrong with it.
func (a *attempt) adviseOnOutput(printed string) i18n.Message {
	switch {
	case strings.HasPrefix(printed, "\ufeff"):
		return i18n.Say("advice.byte_order_mark")
	case a.onlySpacingDiffers:
		return i18n.Say("advice.spacing")
	case a.pass > 1:
		return i18n.Say("advice.later_pass", "pass", a.pass)
	case a.NoOutputFile && a.strayFile != "":
		return i18n.Say("advice.wrote_other_file", "file", a.strayFile, "wanted", a.files.Output)
	case a.NoOutputFile && a.Exceeded == "":
		return i18n.Say("advice.no_output_file", "file", a.files.Output)
	case a.strayFile == "" || printed != "" || a.files.Output != "":
		return i18n.Message{}
	case a.files.Input != "":
		return i18n.Say("advice.wrote_file_for_output", "file", a.strayFile)
	}
	return i18n.Say("advice.wrote_file", "file", a.strayFile)
}
