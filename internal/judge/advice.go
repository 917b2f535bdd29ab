package judge

import (
	"fmt"
	"regexp"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/lang"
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
func explainCompiling(l *lang.Language, compiled lang.Compilation) (log, advice string) {
	switch {
	case compiled.TooLarge:
		return compiled.Log, compiled.Log
	case compiled.Program == nil && l.Syntax == "cpp" && readsIntoPointer.MatchString(compiled.Log):
		advice = "C++20 no longer reads a word into a pointer, as in cin >> s + 1. " +
			"Choose the language C++17 (cpp17), or read into the array itself."
		return compiled.Log + "\n\n" + advice, advice
	}
	return compiled.Log, ""
}

// adviseOnVerdict depends on nothing of a secret test's but its verdict.
func adviseOnVerdict(l *lang.Language, sources lang.Sources, verdict Verdict) string {
	if verdict == RuntimeError && l.Syntax == "c" && voidMain.MatchString(sources.Own()) {
		return "With void main a program ends with an arbitrary status, and any but 0 is a runtime error. " +
			"Write int main, and return 0."
	}
	return ""
}

// adviseOnRun is for a run whose output does not show what is wrong with it.
func (t *Tester) adviseOnRun(a *attempt) string {
	printed := a.stdout.String()
	if strings.HasPrefix(printed, "\ufeff") {
		return "The output begins with a byte-order mark, which cannot be seen but is compared. " +
			"In C#, give StreamWriter no encoding, or new UTF8Encoding(false)."
	}
	if a.WroteFile == "" || t.interactor != nil || printed != "" {
		return ""
	}
	return fmt.Sprintf("The program printed nothing, and wrote the file %s. "+
		"This problem uses standard input and output, so remove freopen or whatever else opens the file.",
		textenc.Printable(a.WroteFile))
}
