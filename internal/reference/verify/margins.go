package verify

// The format wants a time limit to be well clear of the package's solutions on both sides. How long
// they take depends on the host, so a limit that the package states is kept, with a warning. A derived
// one is the least that is clear of the fast solutions, and if it is not clear of the slow ones, none is.

import (
	"context"
	"slices"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// checkRoomBelowLimit warns of a solution that must not time out, and comes near doing so.
func (v *verifier) checkRoomBelowLimit(s problem.Solution, run reference.Run) {
	limits := v.timeLimits(s.TestsFromBelow(v.built.Tests), run.Toolchain.ID)
	// These are of the test that comes nearest to its limit.
	var took time.Duration
	limit := problem.MaxTime
	for _, test := range run.Report.Tests {
		own, bounding := limits[test.Name]
		spent := time.Duration(test.TimeMS) * time.Millisecond
		if bounding && spent.Seconds()/own.Seconds() > took.Seconds()/limit.Seconds() {
			took, limit = spent, own
		}
	}
	switch {
	case took > limit*3/4:
		v.warnings.Add(s.Path, i18n.Say("verify.near_time_limit", "time", took, "limit", limit))
	case !v.Legacy && float64(took)*v.Derivation.Multiplier > float64(limit):
		v.warnings.Add(s.Path, i18n.Say("verify.short_of_time_multiplier",
			"time", took, "limit", limit, "multiplier", v.Derivation.Multiplier))
	}
}

// timeLimits are by the tests' names.
func (v *verifier) timeLimits(tests []problem.Test, language string) map[string]time.Duration {
	limits := map[string]time.Duration{}
	for _, test := range tests {
		limits[test.Name] = v.built.Limits.With(test.Limits).TimeFor(language)
	}
	return limits
}

// withMargins returns the tests with the margin added to their time limits.
func (v *verifier) withMargins(tests []problem.Test) []problem.Test {
	lenient := slices.Clone(tests)
	for i, test := range tests {
		limit := v.built.Limits.With(test.Limits).Time
		lenient[i].Limits.Time = min(time.Duration(float64(limit)*v.Derivation.Margin), 2*problem.MaxTime)
	}
	return lenient
}

// checkMarginPastLimit runs a solution that must time out again, with the margin added to its limit.
func (v *verifier) checkMarginPastLimit(
	ctx context.Context, s problem.Solution, run reference.Run, sources lang.Sources,
) error {
	lenient := v.timeLimits(v.withMargins(v.built.Tests), run.Toolchain.ID)
	for _, promise := range s.Promises {
		isClear := func(t result.TestResult) bool {
			return promise.Covers(t.Name) && t.Outlasts(lenient[t.Name])
		}
		if !promise.Bounds(problem.UpperBound) || slices.ContainsFunc(run.Report.Tests, isClear) {
			continue
		}
		tests := v.mayTimeOut(promise, run.Report)
		took, timedOut, err := v.slot.Slowest(ctx, v.built, run.Toolchain, sources, v.withMargins(tests))
		if err != nil {
			return err
		}
		if timedOut {
			continue
		}
		limit := v.built.Limits.TimeFor(run.Toolchain.ID)
		if len(tests) > 0 {
			limit = v.built.Limits.With(tests[0].Limits).TimeFor(run.Toolchain.ID)
		}
		if v.Limits.Time == 0 && !v.Legacy {
			v.faults.Add(s.Path, i18n.Say("verify.no_room_for_margin",
				"time", took, "limit", limit, "margin", v.Derivation.Margin))
		} else {
			v.warnings.Add(s.Path, i18n.Say("verify.within_margin",
				"time", took, "margin", v.Derivation.Margin, "limit", limit))
		}
		return nil
	}
	return nil
}

// mayTimeOut lists a promise's tests that timed out, and then those that were not run.
func (v *verifier) mayTimeOut(promise problem.Promise, report result.Report) []problem.Test {
	verdicts := map[string]result.Verdict{}
	for _, test := range report.Tests {
		verdicts[test.Name] = test.Verdict
	}
	var timedOut, notRun []problem.Test
	for _, test := range v.built.Tests {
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
// out. In that format it does not bound a derived limit, so it fitted on its authors' host only by chance.
func (v *verifier) isOnlyTooSlowHere(s problem.Solution, report result.Report) bool {
	if !v.Legacy || v.Limits.Time != 0 || s.Folder != "wrong_answer" || report.Verdict != result.TimeLimit {
		return false
	}
	timedOut := func(t result.TestResult) bool { return t.Verdict == result.TimeLimit }
	report.Tests = slices.DeleteFunc(slices.Clone(report.Tests), timedOut)
	return v.brokenPromise(s, report).IsZero()
}
