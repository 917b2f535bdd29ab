//go:build linux

package sandbox

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// pipeSize is the kernel's default. A pipe's pages are charged to the program that fills them.
const pipeSize = 64 << 10

// runStreams are the descriptors that the host opens for one run.
type runStreams struct {
	inputs         []int // standard input, and then Spec.Files
	stdout, stderr outputPipe
}

// outputPipe keeps its write end open on the host too, so the only news of a run's end is init's reply.
type outputPipe struct {
	read, write int
	isOpen      bool
}

// open must be followed by close, even if it fails.
func (s *runStreams) open(spec Spec) error {
	for _, f := range append([]*os.File{spec.Stdin}, spec.Files...) {
		fd, err := openInput(f, spec.Input)
		if err != nil {
			return fmt.Errorf("prepare an input: %w", err)
		}
		s.inputs = append(s.inputs, fd)
	}
	if err := s.stdout.open(); err != nil {
		return err
	}
	return s.stderr.open()
}

// forProgram lists what the program gets as its descriptors, from 0 up.
func (s *runStreams) forProgram(spec Spec) []int {
	stdin, stdout := s.inputs[0], s.stdout.write
	if spec.Pipes[0] != nil {
		stdin, stdout = int(spec.Pipes[0].Fd()), int(spec.Pipes[1].Fd())
	}
	return append([]int{stdin, stdout, s.stderr.write}, s.inputs[1:]...)
}

func (s *runStreams) close() {
	s.stderr.close()
	s.stdout.close()
	closeAll(s.inputs...)
}

func (p *outputPipe) open() error {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return fmt.Errorf("make a pipe: %w", err)
	}
	*p = outputPipe{read: ends[0], write: ends[1], isOpen: true}
	// A rootless program could open the pipe and empty it ahead of our read, which must then not block.
	if _, err := unix.FcntlInt(uintptr(p.read), unix.F_SETFL, unix.O_NONBLOCK); err != nil {
		return fmt.Errorf("share a pipe: %w", err)
	}
	// Programs may open the pipe again, as /dev/stdout or /dev/stderr.
	if err := unix.Fchmod(p.write, 0o622); err != nil {
		return fmt.Errorf("share a pipe: %w", err)
	}
	return nil
}

func (p *outputPipe) close() {
	if p.isOpen {
		closeAll(p.read, p.write)
	}
}
