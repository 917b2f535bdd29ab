package verify

// The format wants a time limit to be well clear of the package's solutions on both sides. How long
// they take depends on the host, so a limit that the package states is kept, with a warning. A derived
// one is the least that is clear of the fast solutions, and if it is not clear of the slow ones, none is.

import (
	"context"
	"slices"
	"time"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// checkRoomBelowLimit warns of a solution that must not time out, and comes near doing so.
func (c *checker) checkRoomBelowLimit(s problem.Solution, run reference.Run) {
	bounding := map[string]bool{}
	for _, test := range s.TestsFromBelow(c.built.Tests) {
		bounding[test.Name] = true
	}
	var took time.Duration
	for _, test := range run.Report.Tests {
		if bounding[test.Name] {
			took = max(took, time.Duration(test.TimeMS)*time.Millisecond)
		}
	}
	limit := c.built.Limits.TimeFor(run.Toolchain.ID)
	switch {
	case took > limit*3/4:
		c.warnings.AddTempProse(s.Path, "takes %v of the limit of %v, so a slower worker could refuse it", took, limit)
	case !c.Legacy && float64(took)*c.Derivation.Multiplier > float64(limit):
		c.warnings.AddTempProse(s.Path, "takes %v of the limit of %v, where ac_to_time_limit wants the limit %v times as long",
			took, limit, c.Derivation.Multiplier)
	}
}

// checkMarginPastLimit runs a solution that must time out again, with the margin added to its limit.
func (c *checker) checkMarginPastLimit(
	ctx context.Context, s problem.Solution, run reference.Run, sources lang.Sources,
) error {
	lenient := *c.built
	lenient.Limits.Time = min(time.Duration(float64(c.built.Limits.Time)*c.Derivation.Margin), 2*problem.MaxTime)
	for _, promise := range s.Promises {
		isClear := func(t result.TestResult) bool {
			return promise.Covers(t.Name) && t.Outlasts(lenient.Limits.TimeFor(run.Toolchain.ID))
		}
		if !promise.Bounds(problem.UpperBound) || slices.ContainsFunc(run.Report.Tests, isClear) {
			continue
		}
		took, timedOut, err := c.slot.Slowest(ctx, &lenient, run.Toolchain, sources, c.mayTimeOut(promise, run.Report))
		if err != nil {
			return err
		} else if timedOut {
			continue
		}
		limit := c.built.Limits.TimeFor(run.Toolchain.ID)
		if c.Limits.Time == 0 && !c.Legacy {
			c.faults.AddTempProse(s.Path, "takes only %v, and the other solutions need a limit of %v, so no limit leaves it the margin "+
				"of %v times. State limits.time_limit, or set its use_for_time_limit to false", took, limit, c.Derivation.Margin)
		} else {
			c.warnings.AddTempProse(s.Path, "takes only %v, which is within the margin of %v times the time limit of %v, "+
				"so a faster worker could accept it", took, c.Derivation.Margin, limit)
		}
		return nil
	}
	return nil
}

// mayTimeOut lists a promise's tests that timed out, and then those that were not run.
func (c *checker) mayTimeOut(promise problem.Promise, report result.Report) []problem.Test {
	verdicts := map[string]result.Verdict{}
	for _, test := range report.Tests {
		verdicts[test.Name] = test.Verdict
	}
	var timedOut, notRun []problem.Test
	for _, test := range c.built.Tests {
		switch {
		case !promise.Covers(test.Name):
		case verdicts[test.Name] == result.TimeLimit:
			timedOut = append(timedOut, test)
		case verdicts[test.Name] == "":
			notRun = append(notRun, test)
		}
	}
	return slices.Concat(timedOut, notRun)
}

// isOnlyTooSlowHere reports whether a legacy package's wrong solution keeps its promise but for timing
// out. There it does not bound a derived limit, so that it fitted on its authors' host was chance.
func (c *checker) isOnlyTooSlowHere(s problem.Solution, report result.Report) bool {
	if !c.Legacy || c.Limits.Time != 0 || s.Folder != "wrong_answer" || report.Verdict != result.TimeLimit {
		return false
	}
	timedOut := func(t result.TestResult) bool { return t.Verdict == result.TimeLimit }
	report.Tests = slices.DeleteFunc(slices.Clone(report.Tests), timedOut)
	return c.brokenPromise(s, report) == ""
}
