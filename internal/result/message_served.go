package result

import (
	"slices"

	"quarry/internal/base/i18n"
)

// The API and --json give messages as strings. A copy that these methods make has prose in place of
// each message, and prose is a string in JSON.

func served(m Message) Message { return i18n.Prose(m.String()) }

// Served returns a copy with its messages in English. That of nil is nil.
func (r *Report) Served() *Report {
	if r == nil {
		return nil
	}
	report := *r
	report.Advice = served(r.Advice)
	report.Error = served(r.Error)
	report.Tests = slices.Clone(r.Tests)
	for i, test := range r.Tests {
		report.Tests[i] = test.served()
	}
	return &report
}

// Served returns a copy with its messages in English. That of nil is nil.
func (t *Tryout) Served() *Tryout {
	if t == nil {
		return nil
	}
	tryout := *t
	tryout.Advice = served(t.Advice)
	tryout.Tests = slices.Clone(t.Tests)
	for i, test := range t.Tests {
		tryout.Tests[i].TestResult = test.served()
	}
	return &tryout
}

func (t TestResult) served() TestResult {
	t.Advice = served(t.Advice)
	t.Outcome = served(t.Outcome)
	return t
}

// Served returns a copy with its findings in a locale, and what it says of mutants in English.
func (v Verification) Served(locale i18n.Locale) Verification {
	v.Errors = v.Errors.served(locale)
	v.Warnings = v.Warnings.served(locale)
	if v.Mutants == nil {
		return v
	}
	mutants := *v.Mutants
	mutants.Error = served(mutants.Error)
	mutants.Survivors = slices.Clone(mutants.Survivors)
	for i, mutant := range mutants.Survivors {
		mutants.Survivors[i].Change = served(mutant.Change)
	}
	v.Mutants = &mutants
	return v
}

func (f Findings) served(locale i18n.Locale) Findings {
	findings := slices.Clone(f)
	for i, finding := range f {
		findings[i].Message = i18n.Prose(finding.In(locale))
	}
	return findings
}
