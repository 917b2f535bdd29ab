package judge

import (
	"context"

	"quarry/internal/problem"
	"quarry/internal/result"
)

// nearLimitPercent is the share of its time limit above which a program may have been watching the clock.
const nearLimitPercent = 75

// Loan is an idle slot that a submission may use for some of its tests.
type Loan struct {
	Slot *Slot
	// Lasts ends when someone else needs the slot.
	Lasts    context.Context
	GiveBack func()
}

// Lender reports false if no slot is spare. It does not wait for one.
type Lender func(context.Context) (Loan, bool)

// newSpreader takes a Tester on the submission's own slot.
func newSpreader(own *Tester, lend Lender) *spreader {
	return &spreader{
		problem:    own.problem,
		judgeAlone: own.judgeTest,
		tryTest:    own.tryAmongOthers,
		interval:   recruitInterval,
		plan:       newRunPlan(own.problem),
		borrow: func(ctx context.Context) (helper, bool) {
			loan, isSpare := lend(ctx)
			if !isSpare {
				return helper{}, false
			}
			return helper{tryTest: own.copyOn(loan.Slot), loan: loan.Lasts, giveBack: loan.GiveBack}, true
		},
	}
}

// copyOn returns tryAmongOthers for another slot, into which it loads the program when it is first called.
func (t *Tester) copyOn(slot *Slot) judgeTestFunc {
	var copied *Tester
	return func(ctx context.Context, test problem.Test) (_ judgedTest, err error) {
		if copied == nil {
			copied, err = slot.Tester(ctx, t.problem, t.program)
			if err != nil {
				return judgedTest{}, err
			}
		}
		return copied.tryAmongOthers(ctx, test)
	}
}

// tryAmongOthers runs a test once, while others of the submission's may be running. It returns errDoubtful if
// a faster run could have done better.
func (t *Tester) tryAmongOthers(ctx context.Context, test problem.Test) (judgedTest, error) {
	spec, err := t.specWithin(test.Limits)
	if err != nil {
		return judgedTest{}, err
	}
	a, err := t.runOnce(ctx, test, spec)
	if err != nil {
		return judgedTest{}, err
	}
	judged := t.judgeAttempt(test, a)
	if isDoubtful(a, judged) {
		return judgedTest{}, errDoubtful
	}
	return judged, nil
}

// isDoubtful also covers a program that searches until its time is nearly up, and is scored by what it found.
func isDoubtful(a *attempt, judged judgedTest) bool {
	if judged.Verdict == result.TimeLimit || a.WasStarved() {
		return true
	}
	couldDoBetter := judged.Verdict != result.Accepted || len(judged.credits) > 0
	return couldDoBetter && a.CPU > a.timeLimit*nearLimitPercent/100
}
