package judge

import (
	"context"
	"fmt"
	"time"

	"quarry/internal/lang"
	"quarry/internal/problem"
)

// Slowest returns the longest that a program takes on some tests, whatever it prints. It stops at the
// first that passes the problem's time limit on either clock, and reports that. The program must be
// known to compile.
func (s *Slot) Slowest(
	ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources, tests []problem.Test,
) (slowest time.Duration, timedOut bool, err error) {
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return 0, false, err
	} else if compiled.Program == nil {
		return 0, false, fmt.Errorf("the program no longer compiles: %.500s", compiled.Log)
	}
	tester, err := s.Tester(ctx, p, compiled.Program)
	if err != nil {
		return 0, false, err
	}
	for _, test := range tests {
		result, err := tester.Run(ctx, test)
		if err != nil {
			return 0, false, err
		} else if result.Verdict == TimeLimit || result.Outlasts(tester.limit) {
			return slowest, true, nil
		}
		slowest = max(slowest, time.Duration(result.TimeMS)*time.Millisecond)
	}
	return slowest, false, nil
}
