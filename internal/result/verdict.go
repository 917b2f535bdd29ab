package result

import "quarry/internal/base/i18n"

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

// Withheld is never judged or stored. It is shown in place of a verdict that its reader may not know yet.
const Withheld Verdict = "withheld"

// FailedATest reports whether a program is known to have run, and not to be right.
func (v Verdict) FailedATest() bool {
	return v != Accepted && v != CompileError && v != JudgeError && v != Withheld
}

// Message is the verdict as part of a sentence. In English that is its name, as a setter writes it.
func (v Verdict) Message() i18n.Message {
	switch v {
	case Accepted:
		return i18n.Say("result.accepted")
	case WrongAnswer:
		return i18n.Say("result.wrong_answer")
	case TimeLimit:
		return i18n.Say("result.time_limit")
	case MemoryLimit:
		return i18n.Say("result.memory_limit")
	case OutputLimit:
		return i18n.Say("result.output_limit")
	case RuntimeError:
		return i18n.Say("result.runtime_error")
	case CompileError:
		return i18n.Say("result.compile_error")
	case JudgeError:
		return i18n.Say("result.judge_error")
	}
	return i18n.Verbatim(string(v))
}
