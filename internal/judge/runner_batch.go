package judge

import (
	"context"
	"io"

	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

// batchRunner gives the program a test on its standard input, and checks its standard output.
type batchRunner struct {
	slot    *Slot
	checker outputChecker
}

func newBatchRunner(ctx context.Context, s *Slot, p *problem.Problem) (runner, error) {
	programs, err := s.Checker(ctx, p)
	if err != nil {
		return nil, err
	}
	return &batchRunner{slot: s, checker: programs.orComparer()}, nil
}

func (r *batchRunner) run(ctx context.Context, spec sandbox.Spec, test openTest, a *attempt) error {
	output, err := r.slot.receiveOutput(r.checker, test)
	if err != nil {
		return err
	}
	defer output.Close()

	spec.Stdin = test.input
	if err := r.runProgram(ctx, spec, output, a); err != nil {
		return err
	}
	if !a.deservesChecking() {
		return nil
	}
	a.decision, err = output.decide(ctx)
	if err != nil {
		return err
	}
	return a.noteSpacing(fromStart(test.answer), test.Compare)
}

func (r *batchRunner) runOwn(ctx context.Context, spec sandbox.Spec, input []byte, output io.Writer, a *attempt) error {
	spec.Input = input
	return r.runProgram(ctx, spec, output, a)
}

func (r *batchRunner) runProgram(ctx context.Context, spec sandbox.Spec, output io.Writer, a *attempt) error {
	if err := r.slot.runOnStreams(ctx, spec, output, a); err != nil {
		return err
	}
	a.strayFile = a.WroteFile
	return nil
}
