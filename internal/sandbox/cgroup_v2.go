//go:build linux

package sandbox

import (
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
	if err := c.write("memory.max", int64(limits.Memory)); err != nil {
		return err
	}
	if err := c.write("pids.max", int64(limits.Processes)); err != nil {
		return err
	}
	if c.hasSwap {
		if err := c.write("memory.swap.max", 0); err != nil {
			return err
		}
	}
	attr.UseCgroupFD = true
	attr.CgroupFD = c.fd
	return start()
}

func (c *cgroupV2) cpu() (time.Duration, error) {
	used, err := c.read("cpu.stat", "usage_usec")
	if err != nil {
		return 0, err
	}
	return time.Duration(used) * time.Microsecond, nil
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
	if err != nil {
		return 0, false, err
	}
	return unit.Bytes(peak), kills > 0, nil
}

func (c *cgroupV2) close() {
	_ = c.remove() // the host tries again once init has gone
}
