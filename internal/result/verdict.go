package result

// Verdict is the outcome of a test or of a submission.
type Verdict string

// The verdicts. JudgeError is a failure of ours, and costs the contestant nothing.
const (
	Accepted     Verdict = "accepted"
	WrongAnswer  Verdict = "wrong_answer"
	TimeLimit    Verdict = "time_limit"
	MemoryLimit  Verdict = "memory_limit"
	OutputLimit  Verdict = "output_limit"
	RuntimeError Verdict = "runtime_error"
	CompileError Verdict = "compile_error"
	JudgeError   Verdict = "judge_error"
)

// FailedATest reports whether a program ran, and was not right.
func (v Verdict) FailedATest() bool { return v != Accepted && v != CompileError && v != JudgeError }
