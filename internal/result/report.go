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

// Report is the result of judging a submission.
type Report struct {
	Verdict    Verdict
	CompileLog string
	Advice     i18n.Message // on a known cause of the verdict; a compile error's log ends with it too
	Tests      []TestResult // those that were run
	TestCount  int          // how many the problem has
	Score      unit.Score   // of a pass-fail problem, 100 if accepted and else 0
	Size       int
	Par        int // 0 if the problem has none
	Rating     int // one to three stars if accepted, else 0
	Points     int
	NextStar   int          // the size that would earn one more star
	SizeNote   i18n.Message // why Size includes what is free as a rule
	Toolchain  string
	Error      i18n.Message // the cause of a judge error

	// These are for a scored problem.
	MaxScore unit.Score    // 0 if there is no bound
	Groups   []GroupResult // their scores add up to Score

	// These are for a puzzle.
	InputsTried int
	Cases       []puzzle.Case // its table, with the mismatches first
	// SecretFailures are inputs with this program's constants, which were dropped since the secret failed.
	SecretFailures []string

	// The rest is for checking a package, and is neither stored nor served.

	// Graded is the verdict by a scored package's own rules.
	Graded Verdict
	// GroupScores has every group's, and that of the whole under "".
	GroupScores map[string]unit.Score
	// Faults are behind a judge error that a setter's program caused.
	Faults Findings
}

// TestResult is how a program did on one test.
type TestResult struct {
	Name     string
	File     string // the answer file, in an output-only problem
	Sample   bool
	Verdict  Verdict
	TimeMS   int64
	MemoryKB int64
	Runs     int // 0 unless the test was run more than once

	// These are kept for a failed test only.
	Outcome     i18n.Message // how the program ended
	Output      string
	Stderr      string
	Message     string       // the checker's, for staff
	TeamMessage string       // the checker's, for the contestant
	Advice      i18n.Message // on a known cause of the verdict

	// Wall is the run's time by the clock. It is for checking a package.
	Wall time.Duration
}

// Within reports whether the run would also have kept to another time limit, on both clocks.
func (t TestResult) Within(limit time.Duration) bool {
	return t.TimeMS < limit.Milliseconds() && t.Wall < 2*limit
}

// Outlasts reports whether the run took longer than a limit by the clock, as one that sleeps does.
func (t TestResult) Outlasts(limit time.Duration) bool { return t.Wall > limit }

// Ending says how the program ended, as a whole sentence.
func (t TestResult) Ending() i18n.Message {
	return i18n.Say("result.program_ended", "outcome", t.Outcome)
}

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
	Name     string
	Score    unit.Score
	MaxScore unit.Score
	Verdict  Verdict
}

// Failure is the report of a submission that could not be judged.
func Failure(cause string) Report {
	return Report{Verdict: JudgeError, Tests: []TestResult{}, Error: i18n.Prose(cause)}
}

// WithoutAdvice cuts the English advice off the end of a compiler's log, for a reader who is shown the
// advice apart, in their own language.
func WithoutAdvice(log string, advice i18n.Message) string {
	return strings.TrimSpace(strings.TrimSuffix(log, advice.String()))
}
