package judge

import (
	"math/big"
	"os"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// syzojConvention is that of SYZOJ, and of LibreOJ's legacy checkers. A checker has no arguments. It finds
// the files input, answer, user_out and code in its working folder, and prints a percentage. Its exit status
// means nothing.
type syzojConvention struct{}

func (syzojConvention) callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec {
	spec.Files = append(spec.Files, output)
	spec.FileNames = []string{"input", "answer", "user_out"}
	spec.Input = []byte(test.source)
	spec.InputFile = "code"
	return spec
}

func (syzojConvention) readsFile(string) bool { return false }

func (syzojConvention) decide(exit validatorExit) (Decision, error) {
	printed := exit.stdout.String()
	percent, ok := firstNumber(printed)
	if !ok || percent.Sign() < 0 || percent.Cmp(hundred) > 0 {
		complaint := i18n.Say("judge.printed_no_percentage", "outcome", exit.Outcome(), "printed", printed)
		return Decision{}, complaint.AsError()
	}
	return decisionOnShare(exit, percent.Quo(percent, hundred)), nil
}

// firstNumber reports false unless a text's first word is a number.
func firstNumber(text string) (*big.Rat, bool) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return nil, false
	}
	return unit.ParseDecimal(words[0])
}
