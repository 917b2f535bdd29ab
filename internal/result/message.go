package result

import "quarry/internal/base/i18n"

// Message is a code with named arguments, which is worded when it is read. It is defined in i18n so
// that the packages beneath this one can make messages too.
type Message = i18n.Message

// Say makes a message from its code, and pairs of an argument's name and its value.
func Say(code string, pairs ...any) Message { return i18n.Say(code, pairs...) }

// Message is the verdict as part of a sentence. In English that is its name, as a setter writes it.
func (v Verdict) Message() Message {
	switch v {
	case Accepted:
		return Say("result.accepted")
	case WrongAnswer:
		return Say("result.wrong_answer")
	case TimeLimit:
		return Say("result.time_limit")
	case MemoryLimit:
		return Say("result.memory_limit")
	case OutputLimit:
		return Say("result.output_limit")
	case RuntimeError:
		return Say("result.runtime_error")
	case CompileError:
		return Say("result.compile_error")
	case JudgeError:
		return Say("result.judge_error")
	}
	return i18n.Verbatim(string(v))
}

// Ending says how the program ended, as a whole sentence.
func (t TestResult) Ending() Message { return Say("result.program_ended", "outcome", t.Outcome) }
