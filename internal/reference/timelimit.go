package reference

import (
	"context"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// deriveTimeLimit is for a package that states none. It times the solutions that must not time out;
// checking the package then makes sure that those which must are far enough past the limit.
func (b *builder) deriveTimeLimit(ctx context.Context) error {
	if b.Limits.Time != 0 {
		return nil
	}
	unlimited := *b.built
	unlimited.Limits.Time = problem.MaxTime
	if !Runnable(b.Package, &unlimited) {
		return nil
	}
	boundsLimit := func(s problem.Solution) bool { return len(s.TestsFromBelow(unlimited.Tests)) > 0 }
	solutions, err := b.readSolutions(boundsLimit)
	if err != nil {
		return err
	}
	t := timer{
		builder:             b,
		problem:             &unlimited,
		noneFiledAsAccepted: !slices.ContainsFunc(solutions, func(s solution) bool { return s.Folder == "accepted" }),
	}
	for i, s := range solutions {
		b.progress(i, len(solutions), i18n.Say("reference.timing", "path", s.Path))
		if err := t.time(ctx, s); err != nil && !LacksToolchain(err) {
			return err
		}
	}
	if !t.anyRight {
		return t.whyNoneIsRight()
	}
	b.built.Limits.Time = min(b.Derivation.Limit(t.slowest), problem.MaxTime)
	if t.slowestLanguage == "pypy" {
		b.warnings.Add("problem.yaml", i18n.Say("reference.limit_from_pypy", "limit", b.built.Limits.Time))
	}
	b.forgetRunsPastTheLimit()
	return nil
}

// timer finds the slowest run that bounds the time limit from below.
type timer struct {
	*builder
	problem *problem.Problem // with the longest time limit that there can be
	// noneFiledAsAccepted says that the package keeps its right solutions in folders of its own.
	noneFiledAsAccepted bool

	slowest         time.Duration // as if no language had a time factor
	slowestLanguage string
	// A limit is derived only if some solution that is meant to be right has proved so.
	anyRight bool
	failures result.Findings // of those that have not
}

// whyNoneIsRight is nil if the reference is known to be at fault, as it is where an answer file disagrees with it.
// A solution that fails is no fault of problem.yaml: stating a limit would not mend it.
func (t *timer) whyNoneIsRight() error {
	if t.Reference != "" && t.faults.HasFile(t.Reference) {
		return nil
	}
	if len(t.failures) > 0 {
		return t.failures.AsError()
	}
	cause := i18n.Say("reference.no_accepted_solution")
	return result.Fault("problem.yaml", i18n.Say("reference.no_time_limit", "cause", cause))
}

func (t *timer) time(ctx context.Context, s solution) error {
	if !t.Takes(s.language.ID, s.language.Syntax) && s.Path != t.Reference {
		return nil
	}
	p := *t.problem
	p.Tests = s.TestsFromBelow(p.Tests)
	onAllTests := len(p.Tests) == len(t.problem.Tests)
	if !onAllTests {
		p.Scored = false // The groups refer to tests that are left out.
	}
	meantToPass := s.Folder == "accepted"
	trial := Trial{
		Package:  t.Package,
		Problem:  &p,
		Language: s.language,
		Sources:  s.sources,
		Options:  judge.Options{EveryTest: !meantToPass || !onAllTests},
		Suits:    func(r result.Report) bool { return !meantToPass || r.Verdict == result.Accepted },
	}
	run, err := trial.Judge(ctx, t.slot)
	if err != nil {
		return err
	}
	if !trial.Suits(run.Report) {
		t.failures.Add(s.Path, i18n.Say("reference.right_solution_fails", "verdict", judge.Explain(run.Report, &p)))
		return nil
	}
	if onAllTests {
		t.timed[s.Path] = run
	}
	t.count(run, meantToPass)
	return nil
}

func (t *timer) count(run Run, meantToPass bool) {
	isRight := meantToPass || t.noneFiledAsAccepted && run.Report.Verdict == result.Accepted
	language := run.Toolchain.ID
	factor := float64(t.problem.Limits.TimeFor(language)) / float64(t.problem.Limits.Time)
	for _, test := range run.Report.Tests {
		if test.Verdict == result.TimeLimit { // That breaks the solution's promise under any limit.
			continue
		}
		if isRight {
			t.anyRight = true
		}
		took := time.Duration(float64(test.TimeMS) / factor * float64(time.Millisecond))
		if took > t.slowest {
			t.slowest = took
			t.slowestLanguage = language
		}
	}
}

// forgetRunsPastTheLimit keeps only the runs that would have gone the same way under the derived limit.
func (b *builder) forgetRunsPastTheLimit() {
	for path, run := range b.timed {
		limit := b.built.Limits.TimeFor(run.Toolchain.ID)
		isPast := func(t result.TestResult) bool { return !t.Within(limit) }
		if len(run.Report.Tests) < len(b.built.Tests) || slices.ContainsFunc(run.Report.Tests, isPast) {
			delete(b.timed, path)
		}
	}
}
