package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

// interactiveRunner connects the program to an interactor. If the interactor accepts it, what the
// interactor wrote down, the transcript, is checked in place of an output.
type interactiveRunner struct {
	slot       *Slot
	interactor *validator
	convention interactorConvention
	checker    outputChecker
}

func isInteractive(p *problem.Problem) bool { return p.Secret.Interactor != nil }

func newInteractiveRunner(ctx context.Context, s *Slot, p *problem.Problem) (runner, error) {
	programs, err := s.Checker(ctx, p)
	if err != nil {
		return nil, err
	}
	interactor, err := s.newValidator(ctx, p, *p.Secret.Interactor)
	if err != nil {
		return nil, err
	}
	convention, ok := interactor.convention.(interactorConvention)
	if !ok {
		return nil, fmt.Errorf("%s: the protocol %q has no interactors", interactor.Path, interactor.Protocol)
	}
	r := &interactiveRunner{slot: s, interactor: interactor, convention: convention, checker: programs}
	if len(programs) == 0 {
		r.checker = convention.transcriptChecker(p)
	}
	return r, nil
}

func (r *interactiveRunner) run(ctx context.Context, spec sandbox.Spec, test openTest, a *attempt) error {
	transcript, err := r.slot.receiveOutput(r.checker, test)
	if err != nil {
		return err
	}
	defer transcript.Close()

	if err := r.interact(ctx, spec, test, transcript, a); err != nil {
		return err
	}
	if !a.deservesChecking() || !a.decision.Accepted {
		return nil
	}
	checked, err := transcript.decide(ctx)
	if err != nil {
		return err
	}
	a.decision = a.decision.then(checked)
	return nil
}

// runOwn has no interactor. The contestant's input stands for all that one would say.
func (r *interactiveRunner) runOwn(
	ctx context.Context, spec sandbox.Spec, input []byte, output io.Writer, a *attempt,
) error {
	spec.Input = input
	return r.slot.runOnStreams(ctx, spec, output, a)
}

// interact runs the program and the interactor at once, on one core. Neither sees the end of its input
// before we have noted that the other has ended, so the order that we note is that of cause and effect.
// The exception is an interactor that closes its output and runs on, for a program that reads to the end.
func (r *interactiveRunner) interact(
	ctx context.Context, programSpec sandbox.Spec, test openTest, transcript io.Writer, a *attempt,
) error {
	fromProgram, err := sandbox.NewChannel()
	if err != nil {
		return err
	}
	defer fromProgram.Close()
	fromInteractor, err := sandbox.NewChannel()
	if err != nil {
		return err
	}
	defer fromInteractor.Close()
	interactorStdout, err := fromInteractor.Lend()
	if err != nil {
		return err
	}
	defer interactorStdout.Close()

	interactorSpec, err := r.interactor.load(test)
	if err != nil {
		return err
	}
	interactorSpec = r.convention.callInteractor(interactorSpec, test.Test)
	interactorSpec.Limits.Wall += programSpec.Limits.Wall
	interactorSpec.Pipes = [2]*os.File{fromProgram.Read, interactorStdout}
	interactorSpec.Started = func() { interactorStdout.Close() }
	interactorSpec.Stop = func() bool {
		fromInteractor.EndIfGivenUp()
		return false
	}

	var programEnded, refusedFirst atomic.Bool
	programSpec.Pipes = [2]*os.File{fromInteractor.Read, fromProgram.Write}
	programSpec.Stop = refusedFirst.Load

	var decision Decision
	var interactorErr error
	var interactorDone sync.WaitGroup
	interactorDone.Go(func() {
		decision, interactorErr = r.interactor.run(ctx, interactorSpec, test, transcript)
		interactorStdout.Close() // It is still open if the interactor never started.
		refusedFirst.Store(!decision.Accepted && !programEnded.Load())
		hangUp(fromInteractor, fromProgram)
	})
	usage, programErr := r.slot.Run(ctx, programSpec)
	programEnded.Store(true)
	hangUp(fromProgram, fromInteractor)
	interactorDone.Wait()
	if err := errors.Join(programErr, interactorErr); err != nil {
		return err
	}

	// Time that the interactor took of their core is not the program's to answer for.
	usage.Starved = max(usage.Starved, decision.cpu)
	a.Usage = usage
	a.decision = decision
	a.refusedFirst = refusedFirst.Load()
	return nil
}

// hangUp is for a side that has ended. The other side sees the end of its input, and may go on
// writing. It returns once the other side has been hung up too.
func hangUp(outgoing, incoming *sandbox.Channel) {
	outgoing.End()
	_, _ = io.Copy(io.Discard, incoming.Read)
}
