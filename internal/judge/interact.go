package judge

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

// leave is for a side that has ended: the other sees the end of its input, and may go on writing.
func leave(from, to *sandbox.Channel) {
	from.End()
	_, _ = io.Copy(io.Discard, to.Read) // until the other leaves too
}

// interact runs the program and the interactor at once, on one core. Neither sees the end of its input
// before we have noted that the other has ended, so the order that we note is that of cause and effect.
// The exception is an interactor that closes its output and runs on, for a program that reads to the end.
func (t *Tester) interact(
	ctx context.Context, a *attempt, spec sandbox.Spec, test problem.Test, input, answer *os.File, transcript io.Writer,
) error {
	questions, err := sandbox.NewChannel()
	if err != nil {
		return err
	}
	defer questions.Close()
	replies, err := sandbox.NewChannel()
	if err != nil {
		return err
	}
	defer replies.Close()
	judges, err := t.interactor.spec(test, input, answer, inputPath, sandbox.OutDir+"/"+transcriptFile, answerPath)
	if err != nil {
		return err
	}
	lent, err := replies.Lend()
	if err != nil {
		return err
	}
	defer lent.Close()
	judges.Limits.Wall += spec.Limits.Wall
	judges.Pipes = [2]*os.File{questions.Read, lent}
	judges.Started = func() { lent.Close() }
	judges.Stop = func() bool {
		replies.EndIfGivenUp()
		return false
	}
	spec.Pipes = [2]*os.File{replies.Read, questions.Write}

	var programEnded, stop atomic.Bool
	var judgeErr error
	var wg sync.WaitGroup
	wg.Go(func() {
		a.decision, judgeErr = t.interactor.run(ctx, judges, test, transcript)
		lent.Close() // if it never started
		a.refusedFirst = !a.decision.Accepted && !programEnded.Load()
		stop.Store(a.refusedFirst)
		leave(replies, questions)
	})
	spec.Stop = stop.Load
	a.Usage, err = t.slot.Run(ctx, spec)
	programEnded.Store(true)
	leave(questions, replies)
	wg.Wait()
	// Time that the interactor took of their core is not the program's to answer for.
	a.Starved = max(a.Starved, a.decision.usage.CPU)
	return errors.Join(err, judgeErr)
}
