package judge

import (
	"math/big"
	"os"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/sandbox"
)

// hustojConvention is that of HUSTOJ's spj:
//
//	checker INPUT ANSWER OUTPUT
//
// Status 0 accepts, and any other end refuses. Such checkers are written to crash on a malformed output.
type hustojConvention struct{}

func (hustojConvention) callChecker(spec sandbox.Spec, _ openTest, output *os.File) sandbox.Spec {
	spec.Argv = slices.Concat(spec.Argv, []string{inputPath, answerPath, outputPath})
	spec.Files = append(spec.Files, output)
	return spec
}

func (hustojConvention) readsFile(string) bool { return false }

func (hustojConvention) decide(exit validatorExit) (Decision, error) {
	return Decision{Accepted: exit.ExitCode == 0}, nil
}

func (hustojConvention) decideAfterCrash() Decision { return Decision{} }

// hustojPercentConvention is that of HUSTOJ's upj, which is called alike and exits with a percentage.
type hustojPercentConvention struct{ hustojConvention }

func (hustojPercentConvention) decide(exit validatorExit) (Decision, error) {
	if exit.ExitCode > 100 {
		return Decision{}, i18n.Say("judge.status_is_no_percentage", "outcome", exit.Outcome()).AsError()
	}
	return decisionOnShare(exit, big.NewRat(int64(exit.ExitCode), 100)), nil
}
