package wire

import (
	"quarry/internal/base/unit"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// Report is the result of judging a submission.
type Report struct {
	Verdict    result.Verdict `json:"verdict" enum:"accepted,wrong_answer,time_limit,memory_limit,output_limit,runtime_error,compile_error,judge_error,withheld" doc:"withheld is only in an oi contest that is not over: it has not failed to compile."`
	CompileLog string         `json:"compile_log"`
	Advice     string         `json:"advice,omitempty" doc:"On a known cause of the verdict, in English. Of a compile error, the log ends with it too."`
	Tests      []TestResult   `json:"tests" nullable:"false" doc:"The tests that were run."`
	TestCount  int            `json:"test_count" doc:"How many tests the problem has."`
	Score      unit.Score     `json:"score" doc:"Of a pass-fail problem, 100 if accepted and else 0."`
	Size       int            `json:"size"`
	Par        int            `json:"par" doc:"0 if the problem has none."`
	Rating     int            `json:"rating" doc:"One to three stars if accepted, else 0."`
	Points     int            `json:"points"`
	NextStar   int            `json:"next_star,omitempty" doc:"The size that would earn one more star."`
	SizeNote   string         `json:"size_note,omitempty" doc:"Why comments or unused code were paid for, in English."`
	Toolchain  string         `json:"toolchain,omitempty"`
	Error      string         `json:"error,omitempty" doc:"For staff: the cause of a judge error."`

	MaxScore unit.Score    `json:"max_score,omitempty" doc:"Of a scored problem, if it has a bound."`
	Groups   []GroupResult `json:"groups,omitempty" doc:"Of a scored problem. Their scores add up to its score."`

	InputsTried    int           `json:"inputs_tried,omitempty" doc:"Of a puzzle."`
	Cases          []puzzle.Case `json:"cases,omitempty" doc:"A puzzle's table: mismatches first."`
	SecretFailures []string      `json:"secret_failures,omitempty" doc:"For staff: inputs on which the puzzle's secret failed."`
}

// NewReport converts a report for serving. It hides nothing: remove first what the reader may not see.
func NewReport(report result.Report) Report {
	tests := convertAll(report.Tests, newTestResult)
	if tests == nil {
		tests = []TestResult{}
	}
	return Report{
		Verdict:        report.Verdict,
		CompileLog:     report.CompileLog,
		Advice:         report.Advice.String(),
		Tests:          tests,
		TestCount:      report.TestCount,
		Score:          report.Score,
		Size:           report.Size,
		Par:            report.Par,
		Rating:         report.Rating,
		Points:         report.Points,
		NextStar:       report.NextStar,
		SizeNote:       report.SizeNote.String(),
		Toolchain:      report.Toolchain,
		Error:          report.Error.String(),
		MaxScore:       report.MaxScore,
		Groups:         convertAll(report.Groups, NewGroupResult),
		InputsTried:    report.InputsTried,
		Cases:          report.Cases,
		SecretFailures: report.SecretFailures,
	}
}

// TestResult is how a program did on one test.
type TestResult struct {
	Name     string         `json:"name,omitempty" doc:"Absent for a secret test, unless the reader is staff."`
	File     string         `json:"file,omitempty" doc:"The answer file, in an output-only problem."`
	Sample   bool           `json:"sample,omitempty"`
	Verdict  result.Verdict `json:"verdict"`
	TimeMS   int64          `json:"time_ms"`
	MemoryKB int64          `json:"memory_kb"`
	Runs     int            `json:"runs,omitempty" doc:"Present if the test was run more than once."`

	// The rest is kept for a failed test only.
	Outcome     string `json:"outcome,omitempty" doc:"How the program ended."`
	Output      string `json:"output,omitempty"`
	Stderr      string `json:"stderr,omitempty"`
	Message     string `json:"message,omitempty" doc:"The checker's, for staff."`
	TeamMessage string `json:"team_message,omitempty" doc:"The checker's, for the contestant."`
	Advice      string `json:"advice,omitempty" doc:"On a known cause of the verdict, in English."`
}

func newTestResult(test result.TestResult) TestResult {
	return TestResult{
		Name:        test.Name,
		File:        test.File,
		Sample:      test.Sample,
		Verdict:     test.Verdict,
		TimeMS:      test.TimeMS,
		MemoryKB:    test.MemoryKB,
		Runs:        test.Runs,
		Outcome:     test.Outcome.String(),
		Output:      test.Output,
		Stderr:      test.Stderr,
		Message:     test.Message,
		TeamMessage: test.TeamMessage,
		Advice:      test.Advice.String(),
	}
}

// GroupResult is how a program did on a group of tests.
type GroupResult struct {
	Name     string         `json:"name"`
	Score    unit.Score     `json:"score"`
	MaxScore unit.Score     `json:"max_score"`
	Verdict  result.Verdict `json:"verdict"`
}

// NewGroupResult is a group's result as it is served.
func NewGroupResult(group result.GroupResult) GroupResult {
	return GroupResult{
		Name:     group.Name,
		Score:    group.Score,
		MaxScore: group.MaxScore,
		Verdict:  group.Verdict,
	}
}
