package judge

import (
	"context"
	"os"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

const (
	icpcAccepts = 42
	icpcRefuses = 43

	scoreFile      = "score.txt"
	multiplierFile = "score_multiplier.txt"
)

// icpcConvention is that of the package format's output validators:
//
//	validator INPUT ANSWER FEEDBACK_DIR/ [ARGS...] < OUTPUT
//
// The exit status accepts or refuses, and a file in the feedback folder may give a score.
type icpcConvention struct{}

func (c icpcConvention) callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec {
	spec.Stdin = output
	return c.callInteractor(spec, test.Test)
}

func (icpcConvention) callInteractor(spec sandbox.Spec, test problem.Test) sandbox.Spec {
	spec.Argv = slices.Concat(spec.Argv, []string{inputPath, answerPath, sandbox.OutDir + "/"}, test.ValidatorArgs)
	return spec
}

func (icpcConvention) readsFile(name string) bool { return name == scoreFile || name == multiplierFile }

func (icpcConvention) decide(exit validatorExit) (Decision, error) {
	if exit.ExitCode != icpcAccepts && exit.ExitCode != icpcRefuses {
		return Decision{}, i18n.Say("judge.bad_exit_status", "outcome", exit.Outcome()).AsError()
	}
	given, ok := readScoreFiles(exit)
	if !ok {
		return Decision{}, i18n.Say("judge.bad_score_files").AsError()
	}
	return Decision{Accepted: exit.ExitCode == icpcAccepts, credits: given}, nil
}

// readScoreFiles returns the score that a validator wrote, if any. It reports false if that is malformed.
func readScoreFiles(exit validatorExit) (credits, bool) {
	points, hasPoints := exit.files[scoreFile]
	multiplier, hasMultiplier := exit.files[multiplierFile]
	switch {
	case hasPoints && hasMultiplier:
		return nil, false
	case hasPoints:
		number, ok := unit.ParseDecimal(points)
		if !ok {
			return nil, false
		}
		return credits{{giver: exit.program, number: number, scale: problem.Points, inScoreFile: true}}, true
	case hasMultiplier:
		number, ok := unit.ParseDecimal(multiplier)
		if !ok || number.Sign() < 0 || number.Cmp(one) > 0 {
			return nil, false
		}
		return credits{{giver: exit.program, number: number, scale: problem.Share, inScoreFile: true}}, true
	}
	return nil, true
}

// transcriptChecker has nothing to add, since in this format the interactor's decision is final.
func (icpcConvention) transcriptChecker(*problem.Problem) outputChecker { return acceptAll{} }

type acceptAll struct{}

func (acceptAll) check(context.Context, openTest, *os.File) (Decision, error) {
	return Decision{Accepted: true}, nil
}
