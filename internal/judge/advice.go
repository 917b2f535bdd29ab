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
func adviseOnOutput(printed, strayFile string) i18n.Message {
	if strings.HasPrefix(printed, "\ufeff") {
		return i18n.Say("advice.byte_order_mark")
	}
	if strayFile == "" || printed != "" {
		return i18n.Message{}
	}
	return i18n.Say("advice.wrote_file", "file", strayFile)
}
