package judge

import "quarry/internal/result"

type (
	Verdict     = result.Verdict
	Report      = result.Report
	TestResult  = result.TestResult
	GroupResult = result.GroupResult
	Tryout      = result.Tryout
	TriedTest   = result.TriedTest
	OwnTest     = result.OwnTest
	Stress      = result.Stress
)

const (
	Accepted     = result.Accepted
	WrongAnswer  = result.WrongAnswer
	TimeLimit    = result.TimeLimit
	MemoryLimit  = result.MemoryLimit
	OutputLimit  = result.OutputLimit
	RuntimeError = result.RuntimeError
	CompileError = result.CompileError
	JudgeError   = result.JudgeError
)

func creditsOf(r TestResult) credits {
	all, _ := r.Credits.(credits)
	return all
}
