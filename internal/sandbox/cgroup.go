//go:build linux

package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// cgroup limits and measures the runs of one container. Its methods are called on the thread that
// starts programs.
type cgroup interface {
	// fork calls start so that the new process is born in the current run's cgroup.
	fork(limits Limits, attr *syscall.SysProcAttr, start func() error) error
	cpu() (time.Duration, error)
	// memory returns errNoPeak, with a valid oomKilled, where the kernel keeps no peak.
	memory() (peak unit.Bytes, oomKilled bool, err error)
	// renew replaces the finished run's cgroup, so that no charge or peak carries over.
	renew() error
	close()
}

// newCgroup makes a container's cgroups, of whichever version the parent is.
func newCgroup(parent cgroupParent, name string) (cgroup, error) {
	if parent.isV2() {
		return newCgroupV2(parent, name)
	}
	return newCgroupV1(parent, name)
}

var errNoPeak = errors.New("the kernel records no peak memory")

// cgroupDir is a child cgroup, reached through descriptors, since a container has no path to it.
type cgroupDir struct {
	parent int
	name   string
	fd     int
}

func makeCgroupDir(parent, name string) (*cgroupDir, error) {
	fd, err := unix.Open(parent, unix.O_PATH|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("open cgroup %s: %w", parent, err)
	}
	d := &cgroupDir{parent: fd, name: name}
	if err := d.create(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *cgroupDir) create() error {
	if err := unix.Mkdirat(d.parent, d.name, 0o755); err != nil {
		return fmt.Errorf("make cgroup %s: %w", d.name, err)
	}
	fd, err := unix.Openat(d.parent, d.name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	d.fd = fd // even the -1 of a failure, since the last descriptor has been closed
	if err != nil {
		return fmt.Errorf("make cgroup %s: %w", d.name, err)
	}
	return nil
}

func (d *cgroupDir) remove() error {
	unix.Close(d.fd)
	// A reaped thread can count as a member for a moment longer.
	for wait := 100 * time.Microsecond; ; wait *= 2 {
		err := unix.Unlinkat(d.parent, d.name, unix.AT_REMOVEDIR)
		if !errors.Is(err, unix.EBUSY) || wait > time.Second {
			return err
		}
		time.Sleep(wait)
	}
}

func (d *cgroupDir) renew() error {
	if err := d.remove(); err != nil {
		return fmt.Errorf("remove cgroup %s: %w", d.name, err)
	}
	return d.create()
}

func (d *cgroupDir) has(file string) bool { return unix.Faccessat(d.fd, file, unix.F_OK, 0) == nil }

func (d *cgroupDir) write(file string, value int64) error {
	fd, err := unix.Openat(d.fd, file, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("write %s: %w", file, err)
	}
	defer unix.Close(fd)
	if _, err := unix.Write(fd, strconv.AppendInt(nil, value, 10)); err != nil {
		return fmt.Errorf("write %s: %w", file, err)
	}
	return nil
}

// read returns the number on the line "key N" of a file, or with no key the file's one number.
func (d *cgroupDir) read(file, key string) (int64, error) {
	fd, err := unix.Openat(d.fd, file, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, fmt.Errorf("read %s: %w", file, err)
	}
	defer unix.Close(fd)
	var buf [512]byte
	n, err := unix.Read(fd, buf[:])
	if err != nil {
		return 0, fmt.Errorf("read %s: %w", file, err)
	}
	if key != "" {
		key += " "
	}
	for line := range bytes.Lines(buf[:n]) {
		if value, ok := bytes.CutPrefix(line, []byte(key)); ok {
			return strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64)
		}
	}
	return 0, fmt.Errorf("read %s: no line %q", file, key)
}
