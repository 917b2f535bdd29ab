package judge

import (
	"os"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/sandbox"
)

// qduojConvention is that of QDUOJ, whose checkers are given no answer:
//
//	checker INPUT OUTPUT < INPUT
//
// Status 0 accepts, and 1 refuses.
type qduojConvention struct{}

func (qduojConvention) callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec {
	spec.Argv = slices.Concat(spec.Argv, []string{inputPath, outputPath})
	spec.Files = append(spec.Files, output)
	spec.Stdin = test.input
	return spec
}

func (qduojConvention) readsFile(string) bool { return false }

func (qduojConvention) decide(exit validatorExit) (Decision, error) {
	if exit.ExitCode > 1 {
		return Decision{}, i18n.Say("judge.status_not_0_or_1", "outcome", exit.Outcome()).AsError()
	}
	return Decision{Accepted: exit.ExitCode == 0}, nil
}
