package result

import (
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/rating"
)

// Verification is what came of checking a package. It is stored as JSON with a problem version.
type Verification struct {
	Sound       bool                  `json:"sound"`
	Errors      Findings              `json:"errors" nullable:"false"`
	Warnings    Findings              `json:"warnings" nullable:"false"`
	TimeLimitMS int64                 `json:"time_limit_ms,omitempty"`
	Pars        map[string]rating.Par `json:"pars,omitempty"`
	Tests       []string              `json:"tests,omitempty"`
	Solutions   []Solution            `json:"solutions" nullable:"false"`
	Mutants     *Mutants              `json:"mutants,omitempty"`
}

// Solution is how one of the package's own programs did.
type Solution struct {
	Path        string     `json:"path"`
	Language    string     `json:"language"`
	Verdict     Verdict    `json:"verdict"`
	AsPromised  bool       `json:"as_promised"`
	Score       unit.Score `json:"score"`
	Size        int        `json:"size"`
	Rating      int        `json:"rating" doc:"0 for a puzzle's secret, whose size counts Valid and Generate."`
	InputsTried int        `json:"inputs_tried,omitempty"`
	TimeLimitMS int64      `json:"time_limit_ms" doc:"In its language."`
	Cells       []Cell     `json:"tests" nullable:"false" doc:"One per test of the report."`
}

// Cell is a solution's result on a test. It is empty if the test was not run.
type Cell struct {
	Verdict Verdict `json:"verdict,omitempty"`
	TimeMS  int64   `json:"time_ms,omitempty"`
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
		kept.Add(".", Say("result.and_more", "count", len(findings)-maxFindings))
	}
	return kept
}

// Mutants measures the strength of a problem's tests by the small faults in its solver that they miss.
type Mutants struct {
	File   string  `json:"file"`
	Tried  int     `json:"tried" doc:"Those that compile."`
	Caught int     `json:"caught"`
	Error  Message `json:"error,omitzero" doc:"Why they could not be tried."`
	// A survivor is either a gap in the tests or a change that makes no difference.
	Survivors []Mutant `json:"survivors" nullable:"false"`
}

// Mutant is a program with one change. It need not compile, nor behave differently.
type Mutant struct {
	Line   int     `json:"line"`
	Column int     `json:"column"`
	Change Message `json:"change"`
	Source string  `json:"-"`
}
