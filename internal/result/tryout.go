package result

import "quarry/internal/base/i18n"

// OwnTest is a contestant's. No program of the setter's sees it, so it can tell nothing of them.
type OwnTest struct {
	Input    string
	Expected string // if given, the output is compared with it token by token
}

// Tryout is what a program did on tests that its author may see.
type Tryout struct {
	Compiled   bool
	CompileLog string
	Advice     i18n.Message // on a known cause of a compile error; the log ends with it too
	Tests      []TriedTest
}

// TriedTest has the program's output whatever the verdict. The verdict is "" if the program ended
// well, and there was nothing to compare its output with.
type TriedTest struct {
	TestResult
	Input    string
	Expected string
}

// Stress is the result of a search for a small input on which a program fails.
type Stress struct {
	Found       bool
	InputsTried int
	// The rest describes the input that was found.
	Size     int // with the seed, what the generator was given
	Seed     int
	Input    string
	Expected string
	Actual   string
	Verdict  Verdict
	Stderr   string
}
