package store

import (
	"encoding/json"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// These are the forms in which results are stored as JSON. Databases hold documents that every earlier
// release wrote, so a key may be added here, and none renamed or given another meaning. The engine's types
// and the API's may change without them.
//
// Where a type has the same fields as the engine's, it is converted as a whole. A new field there then
// stops the build here, until someone decides whether it is stored.

// storedReport is results.report.
type storedReport struct {
	Verdict        result.Verdict `json:"verdict"`
	CompileLog     string         `json:"compile_log"`
	Advice         i18n.Message   `json:"advice,omitzero"`
	Tests          []storedTest   `json:"tests"`
	TestCount      int            `json:"test_count"`
	Score          unit.Score     `json:"score"`
	MaxScore       unit.Score     `json:"max_score,omitempty"`
	Groups         []storedGroup  `json:"groups,omitempty"`
	Size           int            `json:"size"`
	Par            int            `json:"par"`
	Rating         int            `json:"rating"`
	Points         int            `json:"points"`
	NextStar       int            `json:"next_star,omitempty"`
	SizeNote       i18n.Message   `json:"size_note,omitzero"`
	Toolchain      string         `json:"toolchain,omitempty"`
	Error          i18n.Message   `json:"error,omitzero"`
	InputsTried    int            `json:"inputs_tried,omitempty"`
	Cases          []puzzle.Case  `json:"cases,omitempty"`
	SecretFailures []string       `json:"secret_failures,omitempty"`
}

func storeReport(r result.Report) storedReport {
	return storedReport{
		Verdict:        r.Verdict,
		CompileLog:     r.CompileLog,
		Advice:         r.Advice,
		Tests:          convertAll(r.Tests, storeTest),
		TestCount:      r.TestCount,
		Score:          r.Score,
		MaxScore:       r.MaxScore,
		Groups:         convertAll(r.Groups, storeGroup),
		Size:           r.Size,
		Par:            r.Par,
		Rating:         r.Rating,
		Points:         r.Points,
		NextStar:       r.NextStar,
		SizeNote:       r.SizeNote,
		Toolchain:      r.Toolchain,
		Error:          r.Error,
		InputsTried:    r.InputsTried,
		Cases:          r.Cases,
		SecretFailures: r.SecretFailures,
	}
}

func (r storedReport) load() result.Report {
	return result.Report{
		Verdict:        r.Verdict,
		CompileLog:     r.CompileLog,
		Advice:         r.Advice,
		Tests:          convertAll(r.Tests, storedTest.load),
		TestCount:      r.TestCount,
		Score:          r.Score,
		MaxScore:       r.MaxScore,
		Groups:         convertAll(r.Groups, storedGroup.load),
		Size:           r.Size,
		Par:            r.Par,
		Rating:         r.Rating,
		Points:         r.Points,
		NextStar:       r.NextStar,
		SizeNote:       r.SizeNote,
		Toolchain:      r.Toolchain,
		Error:          r.Error,
		InputsTried:    r.InputsTried,
		Cases:          r.Cases,
		SecretFailures: r.SecretFailures,
	}
}

type storedTest struct {
	Name        string         `json:"name,omitempty"`
	File        string         `json:"file,omitempty"`
	Sample      bool           `json:"sample,omitempty"`
	Verdict     result.Verdict `json:"verdict"`
	TimeMS      int64          `json:"time_ms"`
	MemoryKB    int64          `json:"memory_kb"`
	Runs        int            `json:"runs,omitempty"`
	Outcome     i18n.Message   `json:"outcome,omitzero"`
	Output      string         `json:"output,omitempty"`
	Stderr      string         `json:"stderr,omitempty"`
	Message     string         `json:"message,omitempty"`
	TeamMessage string         `json:"team_message,omitempty"`
	Advice      i18n.Message   `json:"advice,omitzero"`
	Wall        time.Duration  `json:"-"`
}

func storeTest(t result.TestResult) storedTest { return storedTest(t) }
func (t storedTest) load() result.TestResult   { return result.TestResult(t) }

type storedGroup struct {
	Name     string         `json:"name"`
	Score    unit.Score     `json:"score"`
	MaxScore unit.Score     `json:"max_score"`
	Verdict  result.Verdict `json:"verdict"`
}

func storeGroup(g result.GroupResult) storedGroup { return storedGroup(g) }
func (g storedGroup) load() result.GroupResult    { return result.GroupResult(g) }

// storedTrialRequest is trials.request.
type storedTrialRequest struct {
	Args []json.RawMessage `json:"args,omitempty"`
	Run  *storedRun        `json:"run,omitempty"`
}

func storeTrialRequest(r TrialRequest) storedTrialRequest {
	return storedTrialRequest{Args: r.Args, Run: convertOptional(r.Run, storeRun)}
}

func (r storedTrialRequest) load() TrialRequest {
	return TrialRequest{Args: r.Args, Run: convertOptional(r.Run, storedRun.load)}
}

type storedRun struct {
	Language      string         `json:"language"`
	Source        string         `json:"source"`
	Answers       []byte         `json:"answers,omitempty"`
	Own           *storedOwnTest `json:"own,omitempty"`
	NoTimeFactors bool           `json:"no_time_factors,omitempty"`
}

type storedOwnTest struct {
	Input    string `json:"input"`
	Expected string `json:"expected,omitempty"`
}

func storeRun(r RunRequest) storedRun {
	own := (*storedOwnTest)(r.Own)
	return storedRun{
		Language:      r.Language,
		Source:        r.Source,
		Answers:       r.Answers,
		Own:           own,
		NoTimeFactors: r.NoTimeFactors,
	}
}

func (r storedRun) load() RunRequest {
	own := (*result.OwnTest)(r.Own)
	return RunRequest{
		Language:      r.Language,
		Source:        r.Source,
		Answers:       r.Answers,
		Own:           own,
		NoTimeFactors: r.NoTimeFactors,
	}
}

// storedTrialResult is trials.result.
type storedTrialResult struct {
	Row     *puzzle.Row   `json:"row,omitempty"`
	Invalid bool          `json:"invalid,omitempty"`
	Stress  *storedStress `json:"stress,omitempty"`
	Tryout  *storedTryout `json:"tryout,omitempty"`
	Line    *storedLine   `json:"line,omitempty"`
	Error   string        `json:"error,omitempty"`
}

func storeTrialResult(r TrialResult) storedTrialResult {
	return storedTrialResult{
		Row:     r.Row,
		Invalid: r.Invalid,
		Stress:  (*storedStress)(r.Stress),
		Line:    (*storedLine)(r.Line),
		Tryout:  convertOptional(r.Tryout, storeTryout),
		Error:   r.Error,
	}
}

func (r storedTrialResult) load() TrialResult {
	return TrialResult{
		Row:     r.Row,
		Invalid: r.Invalid,
		Stress:  (*result.Stress)(r.Stress),
		Line:    (*FailingLine)(r.Line),
		Tryout:  convertOptional(r.Tryout, storedTryout.load),
		Error:   r.Error,
	}
}

type storedLine struct {
	Number int    `json:"number"`
	Text   string `json:"text,omitempty"`
}

type storedStress struct {
	Found       bool           `json:"found"`
	InputsTried int            `json:"inputs_tried"`
	Size        int            `json:"size,omitempty"`
	Seed        int            `json:"seed,omitempty"`
	Input       string         `json:"input,omitempty"`
	Expected    string         `json:"expected,omitempty"`
	Actual      string         `json:"actual,omitempty"`
	Verdict     result.Verdict `json:"verdict,omitempty"`
	Stderr      string         `json:"stderr,omitempty"`
}

type storedTryout struct {
	Compiled   bool              `json:"compiled"`
	CompileLog string            `json:"compile_log"`
	Advice     i18n.Message      `json:"advice,omitzero"`
	Tests      []storedTriedTest `json:"tests"`
}

func storeTryout(t result.Tryout) storedTryout {
	tests := convertAll(t.Tests, storeTriedTest)
	return storedTryout{Compiled: t.Compiled, CompileLog: t.CompileLog, Advice: t.Advice, Tests: tests}
}

func (t storedTryout) load() result.Tryout {
	tests := convertAll(t.Tests, storedTriedTest.load)
	return result.Tryout{Compiled: t.Compiled, CompileLog: t.CompileLog, Advice: t.Advice, Tests: tests}
}

type storedTriedTest struct {
	storedTest
	Input    string `json:"input"`
	Expected string `json:"expected"`
}

func storeTriedTest(t result.TriedTest) storedTriedTest {
	return storedTriedTest{storedTest: storeTest(t.TestResult), Input: t.Input, Expected: t.Expected}
}

func (t storedTriedTest) load() result.TriedTest {
	return result.TriedTest{TestResult: t.storedTest.load(), Input: t.Input, Expected: t.Expected}
}

// storedVerification is problem_versions.report.
type storedVerification struct {
	Sound       bool                  `json:"sound"`
	Errors      []storedFinding       `json:"errors"`
	Warnings    []storedFinding       `json:"warnings"`
	TimeLimitMS int64                 `json:"time_limit_ms,omitempty"`
	Pars        map[string]rating.Par `json:"pars,omitempty"`
	Tests       []string              `json:"tests,omitempty"`
	Solutions   []storedSolution      `json:"solutions"`
	Mutants     *storedMutants        `json:"mutants,omitempty"`
}

func storeVerification(v result.Verification) storedVerification {
	return storedVerification{
		Sound:       v.Sound,
		Errors:      convertAll(v.Errors, storeFinding),
		Warnings:    convertAll(v.Warnings, storeFinding),
		TimeLimitMS: v.TimeLimitMS,
		Pars:        v.Pars,
		Tests:       v.Tests,
		Solutions:   convertAll(v.Solutions, storeSolution),
		Mutants:     convertOptional(v.Mutants, storeMutants),
	}
}

func (v storedVerification) load() result.Verification {
	return result.Verification{
		Sound:       v.Sound,
		Errors:      convertAll(v.Errors, storedFinding.load),
		Warnings:    convertAll(v.Warnings, storedFinding.load),
		TimeLimitMS: v.TimeLimitMS,
		Pars:        v.Pars,
		Tests:       v.Tests,
		Solutions:   convertAll(v.Solutions, storedSolution.load),
		Mutants:     convertOptional(v.Mutants, storedMutants.load),
	}
}

// storedFinding has a message that is a code with arguments, or English prose if release 0.1 wrote it.
type storedFinding struct {
	File    string       `json:"file"`
	Message i18n.Message `json:"message"`
}

func storeFinding(f result.Finding) storedFinding { return storedFinding(f) }
func (f storedFinding) load() result.Finding      { return result.Finding(f) }

type storedSolution struct {
	Path        string         `json:"path"`
	Language    string         `json:"language"`
	Verdict     result.Verdict `json:"verdict"`
	AsPromised  bool           `json:"as_promised"`
	Score       unit.Score     `json:"score"`
	Size        int            `json:"size"`
	Rating      int            `json:"rating"`
	InputsTried int            `json:"inputs_tried,omitempty"`
	TimeLimitMS int64          `json:"time_limit_ms"`
	Cells       []storedCell   `json:"tests"`
}

type storedCell struct {
	Verdict     result.Verdict `json:"verdict,omitempty"`
	TimeMS      int64          `json:"time_ms,omitempty"`
	TimeLimitMS int64          `json:"time_limit_ms,omitempty"`
}

func storeSolution(s result.Solution) storedSolution {
	return storedSolution{
		Path:        s.Path,
		Language:    s.Language,
		Verdict:     s.Verdict,
		AsPromised:  s.AsPromised,
		Score:       s.Score,
		Size:        s.Size,
		Rating:      s.Rating,
		InputsTried: s.InputsTried,
		TimeLimitMS: s.TimeLimitMS,
		Cells:       convertAll(s.Cells, func(c result.Cell) storedCell { return storedCell(c) }),
	}
}

func (s storedSolution) load() result.Solution {
	return result.Solution{
		Path:        s.Path,
		Language:    s.Language,
		Verdict:     s.Verdict,
		AsPromised:  s.AsPromised,
		Score:       s.Score,
		Size:        s.Size,
		Rating:      s.Rating,
		InputsTried: s.InputsTried,
		TimeLimitMS: s.TimeLimitMS,
		Cells:       convertAll(s.Cells, func(c storedCell) result.Cell { return result.Cell(c) }),
	}
}

type storedMutants struct {
	File      string         `json:"file"`
	Tried     int            `json:"tried"`
	Caught    int            `json:"caught"`
	Error     i18n.Message   `json:"error,omitzero"`
	Survivors []storedMutant `json:"survivors"`
}

type storedMutant struct {
	Line   int          `json:"line"`
	Column int          `json:"column"`
	Change i18n.Message `json:"change"`
	Source string       `json:"-"`
}

func storeMutants(m result.Mutants) storedMutants {
	survivors := convertAll(m.Survivors, func(m result.Mutant) storedMutant { return storedMutant(m) })
	return storedMutants{File: m.File, Tried: m.Tried, Caught: m.Caught, Error: m.Error, Survivors: survivors}
}

func (m storedMutants) load() result.Mutants {
	survivors := convertAll(m.Survivors, func(m storedMutant) result.Mutant { return result.Mutant(m) })
	return result.Mutants{File: m.File, Tried: m.Tried, Caught: m.Caught, Error: m.Error, Survivors: survivors}
}
