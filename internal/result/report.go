package result

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem/puzzle"
)

// Report is the result of judging a submission. It is stored and served as JSON.
type Report struct {
	Verdict    Verdict      `json:"verdict" enum:"accepted,wrong_answer,time_limit,memory_limit,output_limit,runtime_error,compile_error,judge_error"`
	CompileLog string       `json:"compile_log"`
	Advice     Message      `json:"advice,omitzero" doc:"On a known cause of the verdict, in English. Of a compile error, the log ends with it too."`
	Tests      []TestResult `json:"tests" nullable:"false" doc:"The tests that were run."`
	TestCount  int          `json:"test_count" doc:"How many tests the problem has."`
	Score      unit.Score   `json:"score" doc:"Of a pass-fail problem, 100 if accepted and else 0."`
	Size       int          `json:"size"`
	Par        int          `json:"par" doc:"0 if the problem has none."`
	Rating     int          `json:"rating" doc:"One to three stars if accepted, else 0."`
	Points     int          `json:"points"`
	NextStar   int          `json:"next_star,omitempty" doc:"The size that would earn one more star."`
	Toolchain  string       `json:"toolchain,omitempty"`
	Error      Message      `json:"error,omitzero" doc:"For staff: the cause of a judge error."`

	MaxScore unit.Score    `json:"max_score,omitempty" doc:"Of a scored problem, if it has a bound."`
	Groups   []GroupResult `json:"groups,omitempty" doc:"Of a scored problem. Their scores add up to its score."`
	// Graded is the verdict by a scored package's own rules, and GroupScores has every group's, the
	// whole under "". They are for checking the package.
	Graded      Verdict               `json:"-"`
	GroupScores map[string]unit.Score `json:"-"`
	// Faults are behind a judge error that a setter's program caused.
	Faults Findings `json:"-"`

	InputsTried int           `json:"inputs_tried,omitempty" doc:"Of a puzzle."`
	Cases       []puzzle.Case `json:"cases,omitempty" doc:"A puzzle's table: mismatches first."`
	// SecretFailures are inputs with this program's constants that were dropped.
	SecretFailures []string `json:"secret_failures,omitempty" doc:"For staff: inputs on which the puzzle's secret failed."`
}

// TestResult is how a program did on one test.
type TestResult struct {
	Name     string  `json:"name,omitempty" doc:"Absent for a secret test, unless the reader is staff."`
	Sample   bool    `json:"sample,omitempty"`
	Verdict  Verdict `json:"verdict"`
	TimeMS   int64   `json:"time_ms"`
	MemoryKB int64   `json:"memory_kb"`
	Runs     int     `json:"runs,omitempty" doc:"Present if the test was run more than once."`
	// The rest is kept for a failed test only.
	Outcome     Message `json:"outcome,omitzero" doc:"How the program ended."`
	Output      string  `json:"output,omitempty"`
	Stderr      string  `json:"stderr,omitempty"`
	Message     string  `json:"message,omitempty" doc:"The checker's, for staff."`
	TeamMessage string  `json:"team_message,omitempty" doc:"The checker's, for the contestant."`
	Advice      Message `json:"advice,omitzero" doc:"On a known cause of the verdict, in English."`

	// Wall is the run's time by the clock. It is for checking a package.
	Wall time.Duration `json:"-"`
}

// Within reports whether the run would also have kept to another time limit, on both clocks.
func (t TestResult) Within(limit time.Duration) bool {
	return t.TimeMS < limit.Milliseconds() && t.Wall < 2*limit
}

// Outlasts reports whether the run took longer than a limit by the clock, as one that sleeps does.
func (t TestResult) Outlasts(limit time.Duration) bool { return t.Wall > limit }

// Hint is the checker's first line or a crash's last, in brackets, or else "".
func (t TestResult) Hint() string {
	const format = " (%.200s)"
	switch t.Verdict {
	case RuntimeError:
		stderr := strings.TrimSpace(t.Stderr)
		lastLine := stderr[strings.LastIndexByte(stderr, '\n')+1:]
		return fmt.Sprintf(format, cmp.Or(lastLine, t.Outcome.String()))
	case WrongAnswer:
		firstLine, _, _ := strings.Cut(t.Message, "\n")
		if firstLine != "" {
			return fmt.Sprintf(format, firstLine)
		}
	}
	return ""
}

// GroupResult is how a program did on a group of tests.
type GroupResult struct {
	Name     string     `json:"name"`
	Score    unit.Score `json:"score"`
	MaxScore unit.Score `json:"max_score"`
	Verdict  Verdict    `json:"verdict"`
}

// Failure is the report of a submission that could not be judged.
func Failure(cause string) Report {
	return Report{Verdict: JudgeError, Tests: []TestResult{}, Error: i18n.Prose(cause)}
}

// WithoutAdvice cuts the English advice off the end of a compiler's log, for a reader who is shown the
// advice apart, in their own language.
func WithoutAdvice(log string, advice Message) string {
	return strings.TrimSpace(strings.TrimSuffix(log, advice.String()))
}
