//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// pipeSize is the kernel's default. A pipe's pages are charged to the program that fills them.
const pipeSize = 64 << 10

// initPatience is how long past the wall limit init has to reply before it counts as hung.
const initPatience = time.Minute

// Run runs a program to its end. An error means that the host failed or ctx ended.
func (b *Box) Run(ctx context.Context, spec Spec) (Usage, error) {
	if b.broken {
		return Usage{}, errors.New("the container failed during an earlier run")
	}
	if ctx.Err() != nil {
		return Usage{}, context.Cause(ctx)
	}
	var inputs []int
	defer func() { closeAll(inputs...) }()
	for _, f := range append([]*os.File{spec.Stdin}, spec.Files...) {
		fd, err := openInput(f, spec.Input)
		if err != nil {
			return Usage{}, fmt.Errorf("prepare an input: %w", err)
		}
		inputs = append(inputs, fd)
	}
	var pipes [2][2]int
	for i := range pipes {
		if err := unix.Pipe2(pipes[i][:], unix.O_CLOEXEC); err != nil {
			return Usage{}, fmt.Errorf("make a pipe: %w", err)
		}
		// The write ends stay open here too, so the only news of the run's end is init's reply.
		defer closeAll(pipes[i][:]...)
		// Programs may open /dev/stdout, and a rootless one could even empty it ahead of our read.
		_, err := unix.FcntlInt(uintptr(pipes[i][0]), unix.F_SETFL, unix.O_NONBLOCK)
		if err := errors.Join(err, unix.Fchmod(pipes[i][1], 0o622)); err != nil {
			return Usage{}, fmt.Errorf("share a pipe: %w", err)
		}
	}

	b.broken = true // until init has replied
	req := request{
		Argv:    spec.Argv,
		Env:     spec.Env,
		Dir:     spec.Dir,
		Seed:    spec.Seed,
		Limits:  spec.Limits,
		Core:    b.core,
		Cores:   []int{b.core},
		Collect: spec.Collect != nil,
	}
	if spec.Unpinned {
		req.Cores = b.pool.cores
	}
	streams := append([]int{inputs[0], pipes[0][1], pipes[1][1]}, inputs[1:]...)
	if spec.Pipes[0] != nil {
		streams[0], streams[1] = int(spec.Pipes[0].Fd()), int(spec.Pipes[1].Fd())
	}
	if err := b.wire.send(req, streams...); err != nil {
		return Usage{}, fmt.Errorf("reach the container: %w", err)
	}
	if spec.Started != nil {
		spec.Started()
	}
	p := pump{container: b.container, sinks: [2]io.Writer{spec.Stdout, spec.Stderr}, room: spec.Limits.Output, pacer: pacer{Pace: spec.Pace}, stop: spec.Stop}
	if err := p.run(ctx, pipes[0][0], pipes[1][0], spec.Limits.Wall); err != nil {
		return Usage{}, err
	}
	usage, scratch, err := b.receive()
	if err != nil {
		return Usage{}, err
	}
	b.broken = false
	if scratch != nil {
		defer scratch.Close()
	}
	if usage.Exceeded == "" {
		usage.Exceeded = p.late
	}
	switch {
	case p.err != nil && !errors.Is(p.err, ErrEnough):
		return Usage{}, p.err
	case p.room < 0 && usage.Exceeded != MemoryLimit:
		usage.Exceeded = OutputLimit
	case usage.Exceeded == WallLimit:
		usage.Starved = max(usage.Starved, p.meter.stalled)
	case usage.Exceeded == "" && usage.Signal == 0 && scratch != nil:
		err = collect(scratch, spec.Collect)
	}
	return usage, err
}

// pump carries a run's output to its writers, on one goroutine.
type pump struct {
	*container
	sinks  [2]io.Writer
	room   unit.Bytes // negative once the output limit is passed
	meter  stallMeter
	pacer  pacer
	stop   func() bool
	late   Limit // of the pace
	err    error // why the host ended the run, other than for its output
	killed bool
}

// run returns once init's reply is waiting and the pipes are empty.
func (p *pump) run(ctx context.Context, stdout, stderr int, wall time.Duration) error {
	fds := []unix.PollFd{
		{Fd: int32(stdout), Events: unix.POLLIN}, {Fd: int32(stderr), Events: unix.POLLIN},
		{Fd: int32(p.wire.fd), Events: unix.POLLIN},
	}
	started := time.Now()
	p.meter.last, p.pacer.looked = started, started
	wait := tick
	if p.pacer.Pace != nil || p.stop != nil {
		wait = paceTick
	}
	for replied := false; ; {
		_, err := unix.Poll(fds, int(wait.Milliseconds()))
		p.meter.mark()
		if errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil {
			return fmt.Errorf("wait for output: %w", err)
		}
		quiet, carried := true, 0
		for i, sink := range p.sinks {
			if fds[i].Revents != 0 {
				quiet = false
				carried += p.carry(int(fds[i].Fd), sink)
			}
		}
		// Only a look that began after the reply was seen can prove the pipes empty.
		if replied && quiet {
			return nil
		}
		if replied = fds[2].Revents != 0; replied {
			continue
		}
		if p.err == nil && ctx.Err() != nil {
			p.err = context.Cause(ctx)
		}
		if p.pacer.Pace != nil && !p.killed {
			p.late = p.pacer.exceeded(p.container, fds[0].Revents == 0)
		}
		if (p.err != nil || p.room < 0 || p.late != "" || p.stop != nil && p.stop()) && !p.killed {
			p.killed = true
			if err := p.wire.send(request{Kill: true}); err != nil {
				return fmt.Errorf("reach the container: %w", err)
			}
		}
		if time.Since(started)-p.meter.stalled > wall+initPatience {
			return errors.New("the container's init has stopped answering")
		}
		// A paced program writes a few bytes per step, and waking for each would cost more than the step.
		if p.pacer.Pace != nil && !p.killed && carried > 0 && carried < trickle {
			_, _ = unix.Poll(fds[2:], 1) // the next poll reports any error
		}
	}
}

// trickle is far less than a pipe holds, so that a program that wrote no more is not held up by a rest.
const trickle = 16 << 10

func (p *pump) carry(pipe int, sink io.Writer) int {
	n, err := unix.Read(pipe, p.buf)
	if errors.Is(err, unix.EAGAIN) {
		return 0
	}
	if err == nil {
		fits := min(unit.Bytes(n), p.room)
		p.room -= unit.Bytes(n)
		if sink != nil && fits > 0 && p.err == nil {
			_, err = sink.Write(p.buf[:fits])
		}
	}
	if p.err == nil {
		p.err = err
	}
	return n
}

// collect runs when every process of the container is dead, so nothing can change under it.
func collect(scratch *os.Root, take func(string, unit.Bytes, io.Reader) error) error {
	out := path.Base(OutDir)
	if info, err := scratch.Lstat(out); err != nil || !info.IsDir() {
		return nil //nolint:nilerr // a program that removed the folder has left no files
	}
	return fs.WalkDir(scratch.FS(), out, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		f, err := scratch.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		info, err := f.Stat()
		if err != nil {
			return err
		}
		return take(strings.TrimPrefix(name, out+"/"), unit.Bytes(info.Size()), f)
	})
}
