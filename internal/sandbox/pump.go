//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

const (
	// initPatience is how long past the wall limit init has to reply before it counts as hung.
	initPatience = time.Minute
	// trickle is far less than a pipe holds, so that a program that wrote no more is not held up by a rest.
	trickle = 16 << 10
)

// The places in the list that a pump polls.
const (
	pollStdout = iota
	pollStderr
	pollReply
)

// pump carries a run's output to its writers, on one goroutine, and ends the run when the host has a reason to.
type pump struct {
	*container
	sinks     [2]io.Writer // at pollStdout and pollStderr
	wallLimit time.Duration
	stop      func() bool
	pacer     pacer
	meter     stallMeter

	room         unit.Bytes // negative once the output limit is passed
	paceExceeded Limit
	err          error // a writer's or the context's, for which the host ended the run
	killed       bool
}

func newPump(c *container, spec Spec) pump {
	stdout := spec.Stdout
	if spec.OutputFile != "" {
		stdout = nil
	}
	return pump{
		container: c,
		sinks:     [2]io.Writer{stdout, spec.Stderr},
		wallLimit: spec.Limits.Wall,
		stop:      spec.Stop,
		pacer:     pacer{Pace: spec.Pace},
		room:      spec.Limits.Output,
	}
}

// run returns once init's reply is waiting and the pipes are empty.
func (p *pump) run(ctx context.Context, stdout, stderr int) error {
	fds := []unix.PollFd{pollStdout: readable(stdout), pollStderr: readable(stderr), pollReply: readable(p.wire.fd)}
	started := time.Now()
	p.meter.last = started
	p.pacer.lastLook = started
	wait := tick
	if p.isPaced() || p.stop != nil {
		wait = paceTick
	}
	replied := false
	for {
		_, err := unix.Poll(fds, int(wait.Milliseconds()))
		p.meter.mark()
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return fmt.Errorf("wait for output: %w", err)
		}
		carried, quiet := p.carryReady(fds)
		// Only a look that began after the reply was seen can prove the pipes empty.
		if replied && quiet {
			return nil
		}
		replied = fds[pollReply].Revents != 0
		if replied {
			continue
		}
		if err := p.killIfDue(ctx, fds[pollStdout].Revents == 0); err != nil {
			return err
		}
		if time.Since(started)-p.meter.stalled > p.wallLimit+initPatience {
			return errors.New("the container's init has stopped answering")
		}
		// A paced program writes a few bytes per step, and waking for each would cost more than the step.
		if p.isPaced() && !p.killed && carried > 0 && carried < trickle {
			_, _ = unix.Poll(fds[pollReply:], 1) // the next poll reports any error
		}
	}
}

func (p *pump) isPaced() bool { return p.pacer.Pace != nil }

// carryReady reads once from each pipe that the poll found ready. quiet says that it found none.
func (p *pump) carryReady(fds []unix.PollFd) (carried int, quiet bool) {
	quiet = true
	for i, sink := range p.sinks {
		if fds[i].Revents != 0 {
			quiet = false
			carried += p.carry(int(fds[i].Fd), sink)
		}
	}
	return carried, quiet
}

// carry reads once from a pipe, and gives the sink as much as the output limit has room for.
func (p *pump) carry(pipe int, sink io.Writer) int {
	n, err := unix.Read(pipe, p.buf)
	if errors.Is(err, unix.EAGAIN) {
		return 0
	}
	if err != nil {
		p.fail(err)
		return 0
	}
	fits := min(unit.Bytes(n), p.room)
	p.room -= unit.Bytes(n)
	if sink == nil || fits <= 0 || p.err != nil {
		return n
	}
	if _, err := sink.Write(p.buf[:fits]); err != nil {
		p.fail(err)
	}
	return n
}

// fail keeps the first error, since later ones may only follow from it.
func (p *pump) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// killIfDue asks init, once, to end a run that the host has a reason to end.
func (p *pump) killIfDue(ctx context.Context, stdoutDrained bool) error {
	if ctx.Err() != nil {
		p.fail(context.Cause(ctx))
	}
	if p.isPaced() && !p.killed {
		p.paceExceeded = p.pacer.exceeded(p.container, stdoutDrained)
	}
	if !p.hasReasonToKill() || p.killed {
		return nil
	}
	p.killed = true
	if err := p.wire.send(request{Kill: true}); err != nil {
		return fmt.Errorf("reach the container: %w", err)
	}
	return nil
}

func (p *pump) hasReasonToKill() bool {
	if p.err != nil || p.room < 0 || p.paceExceeded != "" {
		return true
	}
	return p.stop != nil && p.stop()
}

// amend adds to init's account of a run what only the host knows.
func (p *pump) amend(usage Usage) Usage {
	if usage.Exceeded == "" {
		usage.Exceeded = p.paceExceeded
	}
	if p.room < 0 && usage.Exceeded != MemoryLimit {
		usage.Exceeded = OutputLimit
	}
	if usage.Exceeded == WallLimit {
		usage.Starved = max(usage.Starved, p.meter.stalled)
	}
	return usage
}
