package judge

import (
	"context"
	"time"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Slowest returns the longest that a program takes on some tests, whatever it prints. It stops at the
// first that passes its time limit on either clock, and reports that. The program must be
// known to compile.
func (s *Slot) Slowest(
	ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources, tests []problem.Test,
) (slowest time.Duration, timedOut bool, err error) {
	tester, err := s.newTesterFromSource(ctx, p, toolchain, sources)
	if err != nil {
		return 0, false, err
	}
	for _, test := range tests {
		ran, err := tester.Run(ctx, test)
		if err != nil {
			return 0, false, err
		}
		if ran.Verdict == result.TimeLimit || ran.Outlasts(tester.timeLimit(test.Limits)) {
			return slowest, true, nil
		}
		slowest = max(slowest, time.Duration(ran.TimeMS)*time.Millisecond)
	}
	return slowest, false, nil
}
