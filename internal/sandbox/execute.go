//go:build linux

package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// process is the first process of a run.
type process struct {
	pid     int
	pidfd   int // becomes readable when the process ends
	started time.Time
}

// execute takes one run from its start until nothing of it is left. It closes the streams.
func (l *launcher) execute(req request, streams []int) (Usage, error) {
	closeStreams := sync.OnceFunc(func() { closeAll(streams...) })
	defer closeStreams()
	if len(streams) < 3 {
		return Usage{}, fmt.Errorf("got %d standard streams, want 3", len(streams))
	}
	if err := l.prepare(req, streams); err != nil {
		return Usage{}, err
	}
	first, err := l.start(req, streams)
	if err != nil {
		return Usage{}, fmt.Errorf("start %s: %w", req.Argv[0], err)
	}
	defer unix.Close(first.pidfd)
	closeStreams() // so that the host can notice the program closing its own
	return l.finish(first, req)
}

// start forks the program into the run's cgroup.
func (l *launcher) start(req request, streams []int) (process, error) {
	var first process
	attr := &syscall.ProcAttr{
		Dir:   cmp.Or(req.Dir, ScratchDir),
		Env:   req.Env,
		Files: make([]uintptr, len(streams)),
		Sys:   &syscall.SysProcAttr{PidFD: &first.pidfd, Setpgid: true},
	}
	for i, fd := range streams {
		attr.Files[i] = uintptr(fd)
	}
	if !l.rootless {
		id := uint32(firstUID + req.Core)
		attr.Sys.Credential = &syscall.Credential{Uid: id, Gid: id}
	}
	err := l.cgroup.fork(req.cgroupLimits(), attr.Sys, func() (err error) {
		first.started = time.Now()
		first.pid, err = syscall.ForkExec(req.Argv[0], req.Argv, attr)
		return err
	})
	if err != nil {
		reap(first.pid) // the failure may have come after the fork
		return process{}, err
	}
	return first, nil
}

// finish waits for the run to end or ends it, kills whatever is left, and says what it used.
func (l *launcher) finish(first process, req request) (Usage, error) {
	meter := newOutputMeter(req)
	exceeded, exited, err := l.watch(first, req.Limits, meter)
	if err != nil {
		reap(first.pid)
		return Usage{}, err
	}
	usage := Usage{Exceeded: exceeded, Wall: time.Since(first.started)}
	var demand time.Duration
	if !exited {
		demand = longestDemand() // it can be read only while the threads are alive
	}
	status, maxRSS := reap(first.pid)
	if status.Signaled() {
		usage.Signal = status.Signal()
	} else {
		usage.ExitCode = status.ExitStatus()
	}
	if err := l.measure(&usage, req.cgroupLimits(), maxRSS); err != nil {
		return Usage{}, err
	}
	if meter != nil {
		meter.settle(&usage, l.cgroup)
	}
	usage.Starved = max(0, demand-usage.CPU)
	return usage, nil
}

// watch returns when the first process has ended, a time limit has passed or the host asks. meter may be nil.
func (l *launcher) watch(first process, limits Limits, meter *outputMeter) (passed Limit, exited bool, err error) {
	fds := []unix.PollFd{readable(first.pidfd), readable(l.host.fd)}
	var used time.Duration
	for {
		// On one core, CPU time passes no faster than the clock, so there is no need to look sooner.
		left := min(limits.CPU-used, limits.Wall-time.Since(first.started))
		if meter != nil {
			meter.sample(l.cgroup)
			left = min(left, sampleEvery)
		}
		timeout := unix.NsecToTimespec(int64(max(0, left) + time.Millisecond))
		ready, err := unix.Ppoll(fds, &timeout, nil)
		if ready > 0 {
			return "", fds[0].Revents != 0, nil // the next receive takes a kill request off the wire
		}
		if err != nil && !errors.Is(err, unix.EINTR) {
			return "", false, fmt.Errorf("wait for the program: %w", err)
		}
		used, err = l.cgroup.cpu()
		if err != nil {
			return "", false, err
		}
		if used > limits.CPU {
			return CPULimit, false, nil
		}
		if time.Since(first.started) > limits.Wall {
			return WallLimit, false, nil
		}
	}
}

// reap kills and waits for every process in the container, and returns how the first one ended.
// Orphans become init's children, so having no children means that nothing is left.
func reap(first int) (status unix.WaitStatus, maxRSS unit.Bytes) {
	flags := unix.WNOHANG // most runs leave nothing to kill
	for {
		var s unix.WaitStatus
		var usage unix.Rusage
		pid, err := unix.Wait4(-1, &s, flags|unix.WALL, &usage)
		switch {
		case errors.Is(err, unix.ECHILD):
			return status, maxRSS
		case pid == 0: // some process is still running
			_ = unix.Kill(-1, unix.SIGKILL) // fails only if all have just died
			flags = 0
		case pid == first:
			status = s
			maxRSS = unit.Bytes(usage.Maxrss) * unit.KiB
			first = 0 // a later process may be given the same ID
		}
	}
}

// measure adds the cgroup's figures to a finished run, and names the limit that it passed.
func (l *launcher) measure(usage *Usage, limits Limits, maxRSS unit.Bytes) (err error) {
	usage.CPU, err = l.cgroup.cpu()
	if err != nil {
		return err
	}
	peak, oomKilled, err := l.cgroup.memory()
	farBelowLimit := peak < limits.Memory-limits.Memory/8
	switch {
	case errors.Is(err, errNoPeak):
		peak = min(maxRSS, limits.Memory)
	case err != nil:
		return err
	case oomKilled && farBelowLimit:
		return fmt.Errorf("the host ran out of memory and killed a program that was using %d of its %s",
			peak, limits.Memory)
	}
	usage.Memory = peak
	switch {
	case oomKilled:
		usage.Exceeded = MemoryLimit
	case usage.CPU > limits.CPU:
		usage.Exceeded = CPULimit
	case usage.Signal == unix.SIGXFSZ:
		usage.Exceeded = FileSizeLimit
	}
	return nil
}
