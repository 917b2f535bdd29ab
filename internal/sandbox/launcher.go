//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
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
	cores   []int    // that this thread was last pinned to
	limits  Limits   // as last applied to this process, for programs to inherit
}

// serve builds the container, and then serves the host's requests until one fails or the host goes.
func (l *launcher) serve(config setup) (err error) {
	l.cgroup, err = newCgroup(config.Cgroups, config.Name)
	if err != nil {
		return err
	}
	defer l.cgroup.close()
	if err := l.buildContainer(config.Mounts); err != nil {
		return err
	}
	for {
		if err := l.serveOne(); err != nil {
			return err
		}
	}
}

// buildContainer ends by telling the host that the container is ready. The order matters: each step
// takes away something that those before it need.
func (l *launcher) buildContainer(mounts []Mount) error {
	l.lastPID, _ = os.OpenFile("/proc/sys/kernel/ns_last_pid", os.O_WRONLY, 0) // runs can do without it
	stage, err := enterRoot(mounts)
	if err != nil {
		return err
	}
	l.scratch, err = mountScratch()
	if err != nil {
		return err
	}
	if err := hardenInit(); err != nil {
		return err
	}
	if err := confineThread(); err != nil {
		return err
	}
	if err := l.host.send(reply{}, stage); err != nil {
		return err
	}
	unix.Close(stage)
	return nil
}

func (l *launcher) serveOne() error {
	var req request
	streams, err := l.host.receive(&req)
	if err != nil {
		return err
	}
	if req.Kill { // its run is over already
		return nil
	}
	usage, err := l.execute(req, streams)
	if err != nil {
		return err
	}
	touched := l.scratch.touched()
	if touched && !req.Collect {
		noteWrittenFiles(&usage, req.OutputFile)
	}
	var out []int
	if req.readsScratch() {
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

// prepare makes this thread and /tmp ready for a run.
func (l *launcher) prepare(req request, streams []int) error {
	if err := l.pinThread(req); err != nil {
		return err
	}
	if err := l.setInheritedLimits(req.Limits); err != nil {
		return fmt.Errorf("set limits: %w", err)
	}
	if l.lastPID != nil {
		// Every run gets the same process ID, which then tells it nothing about earlier ones.
		_, _ = l.lastPID.WriteAt([]byte("99"), 0)
	}
	if req.Seed != "" {
		if err := l.unfiltered(func() error { return l.seed(req) }); err != nil {
			return err
		}
	}
	if len(req.Copies) > 0 {
		if err := l.unfiltered(func() error { return l.copyInputs(req, streams) }); err != nil {
			return err
		}
	}
	if req.Collect {
		if err := makeOutDir(); err != nil {
			return fmt.Errorf("make %s: %w", OutDir, err)
		}
	}
	return nil
}

// pinThread moves this thread to the run's cores, for the program to inherit.
func (l *launcher) pinThread(req request) error {
	if slices.Equal(req.Cores, l.cores) {
		return nil
	}
	var cores unix.CPUSet
	for _, core := range req.Cores {
		cores.Set(core)
	}
	thread := unix.Gettid()
	if err := l.unfiltered(func() error { return unix.SchedSetaffinity(thread, &cores) }); err != nil {
		return fmt.Errorf("pin to core %d: %w", req.Core, err)
	}
	l.cores = req.Cores
	return nil
}

// setInheritedLimits sets soft limits, as a hard one could not be raised again for the next run. A
// program can raise them too, but the memory cgroup backs both.
func (l *launcher) setInheritedLimits(limits Limits) error {
	if limits == l.limits {
		return nil
	}
	if err := setSoftLimit(unix.RLIMIT_STACK, limits.Memory); err != nil {
		return err
	}
	if err := setSoftLimit(unix.RLIMIT_FSIZE, limits.FileSize); err != nil {
		return err
	}
	l.limits = limits
	return nil
}

func makeOutDir() error {
	if err := unix.Mkdir(OutDir, 0o777); err != nil && !errors.Is(err, unix.EEXIST) { // a seed may have it
		return err
	}
	return unix.Chmod(OutDir, 0o777) // whatever the umask
}
