package reference

import (
	"context"
	"slices"
	"time"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// deriveTimeLimit is for a package that states none. It times the solutions that must not time out;
// checking the package then makes sure that those which must are far enough past the limit.
func (b *builder) deriveTimeLimit(ctx context.Context) error {
	unlimited := *b.built
	unlimited.Limits.Time = problem.MaxTime
	if b.Limits.Time != 0 || !Runnable(b.Package, &unlimited) {
		return nil
	}
	solutions, err := b.readSolutions(func(s problem.Solution) bool { return len(s.TestsFromBelow(unlimited.Tests)) > 0 })
	if err != nil {
		return err
	}
	t := timer{builder: b, problem: &unlimited, cause: "there is no accepted solution in a language that Quarry has"}
	// A package may file its right solutions in folders of its own.
	t.anyWillDo = !slices.ContainsFunc(solutions, func(s solution) bool { return s.Folder == "accepted" })
	for i, s := range solutions {
		b.progress(i, len(solutions), result.Say("reference.timing", "path", s.Path))
		if err := t.time(ctx, s); err != nil && !Lacking(err) {
			return err
		}
	}
	if !t.anyRight {
		return result.FaultTempProse("problem.yaml", "there is no limits.time_limit, and none can be derived: %s", t.cause)
	}
	b.built.Limits.Time = min(b.Derivation.Limit(t.slowest), problem.MaxTime)
	if t.slowestIn == "pypy" {
		b.warnings.AddTempProse("problem.yaml", "the time limit of %v is derived from a run under PyPy, as the format's own tools "+
			"would. To leave room for CPython, set python: cpython in quarry.yaml", b.built.Limits.Time)
	}
	b.forgetRunsPastTheLimit()
	return nil
}

// timer finds the slowest run that bounds the time limit from below.
type timer struct {
	*builder
	problem   *problem.Problem
	slowest   time.Duration // as if no language had a time factor
	slowestIn string        // its language
	anyRight  bool          // a solution that is meant to pass did
	anyWillDo bool          // since none is filed as accepted
	cause     string        // why none has
}

func (t *timer) time(ctx context.Context, s solution) error {
	if !t.Takes(s.language.ID, s.language.Syntax) && s.Path != t.Reference {
		return nil
	}
	p := *t.problem
	p.Tests = s.TestsFromBelow(p.Tests)
	whole := len(p.Tests) == len(t.problem.Tests)
	if !whole {
		p.Scored = false // the groups are of all the tests
	}
	meantToPass := s.Folder == "accepted"
	trial := Trial{
		Package:  t.Package,
		Problem:  &p,
		Language: s.language,
		Sources:  s.sources,
		Options:  judge.Options{EveryTest: !meantToPass || !whole},
		Suits:    func(r result.Report) bool { return !meantToPass || r.Verdict == result.Accepted },
	}
	run, err := trial.Judge(ctx, t.slot)
	if err != nil {
		return err
	}
	if !trial.Suits(run.Report) {
		t.cause = s.Path + " gets " + judge.Explain(run.Report, &p)
		return nil
	}
	if whole {
		t.Timed[s.Path] = run
	}
	t.count(run, meantToPass)
	return nil
}

func (t *timer) count(run Run, meantToPass bool) {
	language := run.Toolchain.ID
	factor := float64(t.problem.Limits.TimeFor(language)) / float64(t.problem.Limits.Time)
	for _, test := range run.Report.Tests {
		if test.Verdict == result.TimeLimit { // it breaks the solution's promise under any limit
			continue
		}
		t.anyRight = t.anyRight || meantToPass || t.anyWillDo && run.Report.Verdict == result.Accepted
		if took := time.Duration(float64(test.TimeMS) / factor * float64(time.Millisecond)); took > t.slowest {
			t.slowest, t.slowestIn = took, language
		}
	}
}

func (b *builder) forgetRunsPastTheLimit() {
	for path, run := range b.Timed {
		limit := b.built.Limits.TimeFor(run.Toolchain.ID)
		isPast := func(t result.TestResult) bool { return !t.Within(limit) }
		if len(run.Report.Tests) < len(b.built.Tests) || slices.ContainsFunc(run.Report.Tests, isPast) {
			delete(b.Timed, path)
		}
	}
}
