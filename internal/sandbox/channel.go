package sandbox

import (
	"errors"
	"fmt"
	"os"
	"time"
)

// givenUpAfter is how long a writer must outlive its end of a channel to have closed it on purpose. A
// program that exits closes it too, a moment before its container reports that.
const givenUpAfter = 100 * time.Millisecond

// Channel is a pipe from one run to another, for Spec.Pipes. The host holds both ends, so the writer
// is never killed by SIGPIPE, and the reader sees the end of its input only when the host says.
type Channel struct {
	Read, Write *os.File
	closedAt    time.Time // when the lent end was first seen to be closed
}

// NewChannel makes one. Close it after use.
func NewChannel() (*Channel, error) {
	read, write, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &Channel{Read: read, Write: write}
	// Asking for a file's descriptor makes it block, as programs expect.
	read.Fd()
	write.Fd()
	// Programs may open the pipe again, as /dev/stdin or /dev/stdout.
	if err := read.Chmod(0o666); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Lend opens a write end whose closing can be noticed: it carries a lock, which the kernel releases
// with its last copy. The caller closes its own copy once the writer has one.
func (c *Channel) Lend() (*os.File, error) {
	lent, err := os.OpenFile(fmt.Sprint("/proc/self/fd/", c.Write.Fd()), os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	if !tryLockFile(lent) {
		lent.Close()
		return nil, errors.New("cannot lock a pipe")
	}
	return lent, nil
}

// EndIfGivenUp is for calling now and then while the borrower runs. It passes on a closing of the lent end.
func (c *Channel) EndIfGivenUp() {
	switch {
	case c.closedAt.IsZero() && tryLockFile(c.Write):
		c.closedAt = time.Now()
	case !c.closedAt.IsZero() && time.Since(c.closedAt) > givenUpAfter:
		c.End()
	}
}

// End lets the reader see the end of its input. It may be called again.
func (c *Channel) End() { c.Write.Close() }

// Close frees both ends.
func (c *Channel) Close() {
	c.Read.Close()
	c.Write.Close()
}
