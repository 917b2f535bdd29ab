package wire

import (
	"encoding/json"

	"quarry/internal/result"
)

// Trial is what runs, probes and stress searches have in common. None of them counts for a score.
type Trial struct {
	Receipt
	Error string `json:"error,omitempty" doc:"Present if we failed to answer."`
}

// RunRequest is a program to try.
type RunRequest struct {
	Draft
	Own *OwnTest `json:"test,omitempty" doc:"Without it, the samples are run."`
}

// OwnTest is a test that a contestant wrote.
type OwnTest struct {
	Input    string `json:"input"`
	Expected string `json:"expected,omitempty" doc:"If given, the output is compared with it token by token."`
}

// OwnTest converts the request's test for the engine. It is nil if the samples are to be run.
func (r RunRequest) OwnTest() *result.OwnTest {
	if r.Own == nil {
		return nil
	}
	return &result.OwnTest{Input: r.Own.Input, Expected: r.Own.Expected}
}

// Run has its result once it is done.
type Run struct {
	Trial
	Result *Tryout `json:"result,omitempty"`
}

// Tryout is what a program did on tests that its author may see.
type Tryout struct {
	Compiled   bool        `json:"compiled"`
	CompileLog string      `json:"compile_log"`
	Advice     string      `json:"advice,omitempty" doc:"On a known cause of a compile error, in English. The log ends with it too."`
	Tests      []TriedTest `json:"tests" nullable:"false"`
}

// NewTryout converts the result of a run for serving.
func NewTryout(tryout result.Tryout) Tryout {
	return Tryout{
		Compiled:   tryout.Compiled,
		CompileLog: tryout.CompileLog,
		Advice:     tryout.Advice.String(),
		Tests:      convertAll(tryout.Tests, NewTriedTest),
	}
}

// TriedTest has the program's output whatever the verdict. The verdict is "" if the program ended
// well, and there was nothing to compare its output with.
type TriedTest struct {
	TestResult
	Input    string `json:"input"`
	Expected string `json:"expected"`
}

// NewTriedTest converts one for serving.
func NewTriedTest(test result.TriedTest) TriedTest {
	return TriedTest{
		TestResult: newTestResult(test.TestResult),
		Input:      test.Input,
		Expected:   test.Expected,
	}
}

// ProbeRequest is an input to a puzzle.
type ProbeRequest struct {
	Args []json.RawMessage `json:"args" doc:"A value per parameter. A long may be a string."`
}

// Probe has what a puzzle's secret returns for an input, once it is done.
type Probe struct {
	Trial
	Args     []json.RawMessage `json:"args" nullable:"false"`
	Expected json.RawMessage   `json:"expected,omitempty"`
	Cut      bool              `json:"cut,omitempty" doc:"Only the start of the result is given."`
	Invalid  bool              `json:"invalid,omitempty" doc:"The puzzle is never given this input, so it has no result."`
}

// StressSearch has the search's result once it is done.
type StressSearch struct {
	Trial
	Result *Stress `json:"result,omitempty"`
}

// Stress is the result of a search for a small input on which a program fails.
type Stress struct {
	Found       bool `json:"found"`
	InputsTried int  `json:"inputs_tried"`

	// The rest describes the input that was found.
	Size     int            `json:"size,omitempty" doc:"With the seed, what the generator was given."`
	Seed     int            `json:"seed,omitempty"`
	Input    string         `json:"input,omitempty"`
	Expected string         `json:"expected,omitempty"`
	Actual   string         `json:"actual,omitempty"`
	Verdict  result.Verdict `json:"verdict,omitempty"`
	Stderr   string         `json:"stderr,omitempty"`
}

// NewStress converts the result of a search for serving.
func NewStress(stress result.Stress) Stress {
	return Stress{
		Found:       stress.Found,
		InputsTried: stress.InputsTried,
		Size:        stress.Size,
		Seed:        stress.Seed,
		Input:       stress.Input,
		Expected:    stress.Expected,
		Actual:      stress.Actual,
		Verdict:     stress.Verdict,
		Stderr:      stress.Stderr,
	}
}
