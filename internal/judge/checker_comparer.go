package judge

import (
	"context"
	"io"
	"os"

	"quarry/internal/judge/compare"
)

// comparer is the built-in checker, which compares an output with the test's answer. It takes one
// output at a time, so that its buffers serve test after test.
type comparer struct {
	compare.Comparer
}

func (*comparer) check(_ context.Context, test openTest, output *os.File) (Decision, error) {
	same, err := compare.Streams(fromStart(output), fromStart(test.answer), test.Compare)
	return Decision{Accepted: same}, err
}

func (c *comparer) receive(test openTest) pendingOutput {
	c.Reset(test.answer, test.Compare)
	return c
}

func (c *comparer) decide(context.Context) (Decision, error) {
	same, err := c.Finish()
	return Decision{Accepted: same}, err
}

func (*comparer) Close() error { return nil }

// fromStart reads a file whose position another program may have moved.
func fromStart(f *os.File) io.Reader { return io.NewSectionReader(f, 0, 1<<62) }
