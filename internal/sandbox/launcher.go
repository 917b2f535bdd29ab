//go:build linux

package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// firstUID starts a range that neither Debian nor systemd hands out. A run's user is this plus its
// core, so no two running programs share one.
const firstUID = 60600

// launcher is the thread of a container's init that starts, watches and reaps programs.
type launcher struct {
	host       *wire
	rootless   bool
	unfiltered func(func() error) error // runs a function on a thread with no seccomp filter

	cgroup  cgroup
	scratch *scratch
	lastPID *os.File // nil where the kernel does not let us set it
	cores   []int
	limits  Limits // as last applied to this process, for programs to inherit
}

func (l *launcher) serve(config setup) (err error) {
	if config.Cgroups.Unified != "" {
		l.cgroup, err = newCgroupV2(config.Cgroups, config.Name)
	} else {
		l.cgroup, err = newCgroupV1(config.Cgroups, config.Name)
	}
	if err != nil {
		return err
	}
	defer l.cgroup.close()
	l.lastPID, _ = os.OpenFile("/proc/sys/kernel/ns_last_pid", os.O_WRONLY, 0)
	stage, err := enterRoot(config.Mounts)
	if err != nil {
		return err
	}
	if l.scratch, err = mountScratch(); err != nil {
		return err
	}
	if err := errors.Join(hardenInit(), confineThread()); err != nil {
		return err
	}
	if err := l.host.send(reply{}, stage); err != nil {
		return err
	}
	unix.Close(stage)
	for {
		if err := l.serveOne(); err != nil {
			return err
		}
	}
}

func (l *launcher) serveOne() error {
	var req request
	streams, err := l.host.receive(&req)
	if err != nil || req.Kill { // a kill that crossed its run's reply
		return err
	}
	usage, err := l.run(req, streams)
	if err != nil {
		return err
	}
	touched := l.scratch.touched()
	if touched && !req.Collect {
		noteWrittenFiles(&usage)
	}
	var out []int
	if req.Collect {
		fd, err := unix.Open(ScratchDir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if err == nil { // a program that locked us out of /tmp has left nothing
			defer unix.Close(fd)
			out = []int{fd}
		}
	}
	if err := l.host.send(reply{Usage: usage}, out...); err != nil {
		return err
	}
	// The host reads the result while the container is made ready for the next run.
	if touched {
		if err := l.unfiltered(l.scratch.replace); err != nil {
			return err
		}
	}
	return l.cgroup.renew()
}

func (l *launcher) run(req request, streams []int) (Usage, error) {
	closeStreams := sync.OnceFunc(func() { closeAll(streams...) })
	defer closeStreams()
	if len(streams) < 3 {
		return Usage{}, fmt.Errorf("got %d standard streams, want 3", len(streams))
	}
	if err := l.adopt(req); err != nil {
		return Usage{}, err
	}
	if req.Seed != "" {
		if err := l.unfiltered(func() error { return l.seed(req) }); err != nil {
			return Usage{}, err
		}
	}
	if req.Collect {
		if err := errors.Join(unix.Mkdir(OutDir, 0o777), unix.Chmod(OutDir, 0o777)); err != nil {
			return Usage{}, fmt.Errorf("make %s: %w", OutDir, err)
		}
	}
	files := make([]uintptr, len(streams))
	for i, fd := range streams {
		files[i] = uintptr(fd)
	}
	var pid, pidfd int
	var started time.Time
	attr := &syscall.SysProcAttr{PidFD: &pidfd, Setpgid: true}
	if !l.rootless {
		id := uint32(firstUID + req.Core)
		attr.Credential = &syscall.Credential{Uid: id, Gid: id}
	}
	err := l.cgroup.fork(req.Limits, attr, func() (err error) {
		started = time.Now()
		pid, err = syscall.ForkExec(req.Argv[0], req.Argv, &syscall.ProcAttr{Dir: cmp.Or(req.Dir, ScratchDir), Env: req.Env, Sys: attr, Files: files})
		return err
	})
	if err != nil {
		reap(pid)
		return Usage{}, fmt.Errorf("start %s: %w", req.Argv[0], err)
	}
	defer unix.Close(pidfd)
	closeStreams() // so that the host can notice the program closing its own

	var usage Usage
	var exited bool
	usage.Exceeded, exited, err = l.watch(pidfd, req.Limits, started)
	usage.Wall = time.Since(started)
	var waited time.Duration
	if !exited {
		waited = longestDemand()
	}
	status, maxRSS := reap(pid)
	if err != nil {
		return Usage{}, err
	}
	if status.Signaled() {
		usage.Signal = status.Signal()
	} else {
		usage.ExitCode = status.ExitStatus()
	}
	if err := l.measure(&usage, req.Limits, maxRSS); err != nil {
		return Usage{}, err
	}
	usage.Starved = max(0, waited-usage.CPU)
	return usage, nil
}

// adopt gives this thread what the program must inherit from it.
func (l *launcher) adopt(req request) error {
	if !slices.Equal(req.Cores, l.cores) {
		var cores unix.CPUSet
		for _, core := range req.Cores {
			cores.Set(core)
		}
		thread := unix.Gettid()
		if err := l.unfiltered(func() error { return unix.SchedSetaffinity(thread, &cores) }); err != nil {
			return fmt.Errorf("pin to core %d: %w", req.Core, err)
		}
		l.cores = req.Cores
	}
	if req.Limits != l.limits {
		// These are soft, as a hard limit could not be raised again. The memory cgroup backs both.
		if err := errors.Join(softLimit(unix.RLIMIT_STACK, req.Limits.Memory), softLimit(unix.RLIMIT_FSIZE, req.Limits.FileSize)); err != nil {
			return fmt.Errorf("set limits: %w", err)
		}
		l.limits = req.Limits
	}
	if l.lastPID != nil {
		// Every run gets the same process ID, which then tells it nothing about earlier ones.
		_, _ = l.lastPID.WriteAt([]byte("99"), 0)
	}
	return nil
}

func softLimit(resource int, value unit.Bytes) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	limit.Cur = min(uint64(value), limit.Max)
	return syscall.Setrlimit(resource, &limit)
}

// watch returns when the first process has ended, a time limit has passed or the host asks.
func (l *launcher) watch(pidfd int, limits Limits, started time.Time) (passed Limit, exited bool, err error) {
	fds := []unix.PollFd{{Fd: int32(pidfd), Events: unix.POLLIN}, {Fd: int32(l.host.fd), Events: unix.POLLIN}}
	var used time.Duration
	for {
		// On one core, CPU time passes no faster than the clock, so there is no need to look sooner.
		timeout := unix.NsecToTimespec(int64(max(0, min(limits.CPU-used, limits.Wall-time.Since(started))) + time.Millisecond))
		ready, err := unix.Ppoll(fds, &timeout, nil)
		if ready > 0 {
			return "", fds[0].Revents != 0, nil // the next receive takes a kill request off the wire
		}
		if err != nil && !errors.Is(err, unix.EINTR) {
			return "", false, fmt.Errorf("wait for the program: %w", err)
		}
		if used, err = l.cgroup.cpu(); err != nil {
			return "", false, err
		}
		if used > limits.CPU {
			return CPULimit, false, nil
		}
		if time.Since(started) > limits.Wall {
			return WallLimit, false, nil
		}
	}
}

// reap kills and waits for every process in the container, and returns how the first one ended.
// Orphans become init's children, so having no children means that nothing is left.
func reap(first int) (status unix.WaitStatus, maxRSS unit.Bytes) {
	for flags := unix.WNOHANG; ; {
		var s unix.WaitStatus
		var usage unix.Rusage
		pid, err := unix.Wait4(-1, &s, flags|unix.WALL, &usage)
		switch {
		case errors.Is(err, unix.ECHILD):
			return status, maxRSS
		case pid == 0:
			_ = unix.Kill(-1, unix.SIGKILL) // fails only if all have just died
			flags = 0
		case pid == first:
			status, maxRSS = s, unit.Bytes(usage.Maxrss)*unit.KiB
			first = 0
		}
	}
}

// measure adds the cgroup's figures to a finished run, and names the limit that it passed.
func (l *launcher) measure(usage *Usage, limits Limits, maxRSS unit.Bytes) (err error) {
	if usage.CPU, err = l.cgroup.cpu(); err != nil {
		return err
	}
	var oomKilled bool
	usage.Memory, oomKilled, err = l.cgroup.memory()
	switch {
	case errors.Is(err, errNoPeak):
		usage.Memory = min(maxRSS, limits.Memory)
	case err != nil:
		return err
	case oomKilled && usage.Memory < limits.Memory-limits.Memory/8:
		return fmt.Errorf("the host ran out of memory and killed a program that was using %d of its %s", usage.Memory, limits.Memory)
	}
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
