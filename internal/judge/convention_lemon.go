package judge

import (
	"math/big"
	"os"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// lemonConvention is that of Lemon and LemonLime:
//
//	checker INPUT OUTPUT ANSWER FULL_SCORE SCORE_FILE MESSAGE_FILE
//
// It writes a score, which is taken as a share of FULL_SCORE, and exits with 0.
type lemonConvention struct{}

// lemonFullScore is the test's own argument, which has been checked to be a positive number, or else 100.
func lemonFullScore(args []string) string {
	if len(args) == 0 {
		return "100"
	}
	return args[0]
}

func (lemonConvention) callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec {
	spec.Argv = slices.Concat(spec.Argv, []string{
		inputPath,
		outputPath,
		answerPath,
		lemonFullScore(test.ValidatorArgs),
		sandbox.OutDir + "/" + scoreFile,
		sandbox.OutDir + "/" + judgeMessageFile,
	})
	spec.Files = append(spec.Files, output)
	return spec
}

func (lemonConvention) readsFile(name string) bool { return name == scoreFile }

func (lemonConvention) decide(exit validatorExit) (Decision, error) {
	score, ok := firstNumber(exit.files[scoreFile])
	if exit.ExitCode != 0 || !ok || score.Sign() < 0 {
		complaint := i18n.Say("judge.wrote_no_score", "outcome", exit.Outcome(), "written", exit.files[scoreFile])
		return Decision{}, complaint.AsError()
	}
	full, _ := unit.ParseDecimal(lemonFullScore(exit.args))
	// Many checkers write 10 whatever they are told, and to Lemon more than the full score is the full score.
	if score.Cmp(full) > 0 {
		score = full
	}
	return decisionOnShare(exit, new(big.Rat).Quo(score, full)), nil
}
