package judge

import (
	"context"
	"errors"

	"quarry/internal/problem"
)

// FailingLine is the line of a puzzle's submission that failing inputs reach and passing ones do not. It is
// 0 if there is none, as for a program that is right or does not compile.
func (s *Slot) FailingLine(ctx context.Context, p *problem.Problem, submission Submission) (line int, err error) {
	if !isPuzzle(p) {
		return 0, errors.New("only a puzzle has a failing line")
	}
	toolchain, sources, err := s.readSubmission(ctx, submission)
	if err != nil {
		return 0, err
	}
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil || compiled.Program == nil {
		return 0, err
	}
	return s.Hunts().FailingLine(ctx, p, newPlayer(toolchain, sources, compiled.Program))
}
