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

// channel is a pipe from one side of a dialogue to the other. We hold both ends. So neither side
// is ever killed by SIGPIPE, and neither sees the end of its input before we have noted that the
// other has ended: the order that we note is the order of cause and effect.
type channel struct{ read, write *os.File }

func newChannel() (c channel, err error) {
	if c.read, c.write, err = os.Pipe(); err != nil {
		return c, err
	}
	_, _ = c.read.Fd(), c.write.Fd() // which makes them block, as the programs expect
	return c, c.read.Chmod(0o666)    // programs may open /dev/stdin and /dev/stdout
}

func (c channel) close() {
	c.read.Close()
	c.write.Close()
}

// leave is for a side that has ended: the other sees the end of its input, and may go on writing.
func leave(from, to channel) {
	from.write.Close()
	_, _ = io.Copy(io.Discard, to.read) // until the other leaves too
}

// interact runs the program and the interactor at once, on one core.
func (t *Tester) interact(ctx context.Context, a *attempt, spec sandbox.Spec, test problem.Test, input, answer *os.File, transcript io.Writer) error {
	questions, err := newChannel()
	if err != nil {
		return err
	}
	defer questions.close()
	replies, err := newChannel()
	if err != nil {
		return err
	}
	defer replies.close()
	judges, err := t.interactor.spec(test, input, answer, inputPath, sandbox.OutDir+"/"+transcriptFile, answerPath)
	if err != nil {
		return err
	}
	judges.Limits.Wall += spec.Limits.Wall
	spec.Pipes, judges.Pipes = [2]*os.File{replies.read, questions.write}, [2]*os.File{questions.read, replies.write}

	var programEnded, stop atomic.Bool
	var judgeErr error
	var wg sync.WaitGroup
	wg.Go(func() {
		a.decision, judgeErr = t.interactor.run(ctx, judges, test, transcript)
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
