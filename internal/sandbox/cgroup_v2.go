//go:build linux

package sandbox

import (
	"errors"
	"syscall"
	"time"

	"quarry/internal/base/unit"
)

// cgroupV2 is one cgroup per run, which the program is forked straight into.
type cgroupV2 struct {
	*cgroupDir
	hasSwap, hasPeak bool
}

func newCgroupV2(parent cgroupParent, name string) (*cgroupV2, error) {
	d, err := makeCgroupDir(parent.Unified, name)
	if err != nil {
		return nil, err
	}
	return &cgroupV2{cgroupDir: d, hasSwap: d.has("memory.swap.max"), hasPeak: d.has("memory.peak")}, nil
}

func (c *cgroupV2) fork(limits Limits, attr *syscall.SysProcAttr, start func() error) error {
	err := errors.Join(c.write("memory.max", int64(limits.Memory)), c.write("pids.max", int64(limits.Processes)))
	if c.hasSwap {
		err = errors.Join(err, c.write("memory.swap.max", 0))
	}
	if err != nil {
		return err
	}
	attr.UseCgroupFD, attr.CgroupFD = true, c.fd
	return start()
}

func (c *cgroupV2) cpu() (time.Duration, error) {
	used, err := c.read("cpu.stat", "usage_usec")
	return time.Duration(used) * time.Microsecond, err
}

func (c *cgroupV2) memory() (unit.Bytes, bool, error) {
	kills, err := c.read("memory.events", "oom_kill")
	if err != nil {
		return 0, false, err
	}
	if !c.hasPeak {
		return 0, kills > 0, errNoPeak
	}
	peak, err := c.read("memory.peak", "")
	return unit.Bytes(peak), kills > 0, err
}

func (c *cgroupV2) close() {
	_ = c.remove() // the host tries again once init has gone
}
