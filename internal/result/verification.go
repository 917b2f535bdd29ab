package result

import (
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/rating"
)

// Verification is what came of checking a package.
type Verification struct {
	Sound       bool
	Errors      Findings
	Warnings    Findings
	TimeLimitMS int64
	Pars        map[string]rating.Par
	Tests       []string
	Solutions   []Solution
	Mutants     *Mutants
}

// Solution is how one of the package's own programs did.
type Solution struct {
	Path        string
	Language    string
	Verdict     Verdict
	AsPromised  bool
	Score       unit.Score
	Size        int
	Rating      int // 0 for a puzzle's secret, whose size counts Valid and Generate
	InputsTried int
	TimeLimitMS int64  // in its language
	Cells       []Cell // one per test of the report
}

// Cell is a solution's result on a test. It is empty if the test was not run.
type Cell struct {
	Verdict     Verdict
	TimeMS      int64
	TimeLimitMS int64 // 0 unless the test has its own
}

// Slowest is the longest time that the solution took.
func (s Solution) Slowest() (ms int64) {
	for _, c := range s.Cells {
		ms = max(ms, c.TimeMS)
	}
	return ms
}

// NewVerification has only findings.
func NewVerification(faults, warnings Findings) Verification {
	return Verification{
		Sound:     len(faults) == 0,
		Errors:    storable(faults),
		Warnings:  storable(warnings),
		Solutions: []Solution{},
	}
}

// maxFindings is how many faults, and how many warnings, a Verification spells out.
const maxFindings = 200

// storable returns a list of bounded length, which is never nil and which Postgres will take.
func storable(findings Findings) Findings {
	kept := Findings{}
	for _, finding := range findings[:min(len(findings), maxFindings)] {
		kept.Add(textenc.Printable(finding.File), finding.Message)
	}
	if len(findings) > maxFindings {
		kept.Add(".", i18n.Say("result.and_more", "count", len(findings)-maxFindings))
	}
	return kept
}

// Mutants measures the strength of a problem's tests by the small faults in its solver that they miss.
type Mutants struct {
	File   string
	Tried  int // those that compile
	Caught int
	Error  i18n.Message // why they could not be tried
	// A survivor is either a gap in the tests or a change that makes no difference.
	Survivors []Mutant
}

// Mutant is a program with one change. It need not compile, nor behave differently.
type Mutant struct {
	Line   int
	Column int
	Change i18n.Message
	Source string
}
