//go:build linux

package sandbox

import (
	"errors"
	"syscall"
	"time"

	"quarry/internal/base/unit"
)

// cgroupV1 has no way to fork into a cgroup, and moving another process takes a global lock that
// stalls for milliseconds. A thread that moves itself takes no such lock, so the launching thread
// lives in the pids and cpuacct cgroups and visits the memory cgroup to fork. Init's own memory
// stays where it is, since charges follow a process's first thread.
type cgroupV1 struct {
	mem, pids, cpuacct *cgroupDir
	countsSwap         bool
	processes          int
	cpuAtFork          time.Duration
}

const thisThread = 0

func newCgroupV1(parent cgroupParent, name string) (c *cgroupV1, err error) {
	c = &cgroupV1{}
	if c.mem, err = makeCgroupDir(parent.Memory, name); err != nil {
		return nil, err
	}
	if c.pids, err = makeCgroupDir(parent.Pids, name); err != nil {
		return nil, err
	}
	if c.cpuacct, err = makeCgroupDir(parent.CPUAcct, name); err != nil {
		return nil, err
	}
	c.countsSwap = c.mem.has("memory.memsw.limit_in_bytes")
	return c, errors.Join(c.pids.write("tasks", thisThread), c.cpuacct.write("tasks", thisThread))
}

func (c *cgroupV1) fork(limits Limits, _ *syscall.SysProcAttr, start func() error) error {
	if limits.Processes != c.processes {
		if err := c.pids.write("pids.max", int64(limits.Processes)+1); err != nil { // and this thread
			return err
		}
		c.processes = limits.Processes
	}
	err := c.mem.write("memory.limit_in_bytes", int64(limits.Memory))
	if c.countsSwap {
		err = errors.Join(err, c.mem.write("memory.memsw.limit_in_bytes", int64(limits.Memory)))
	} else {
		err = errors.Join(err, c.mem.write("memory.swappiness", 0))
	}
	if err != nil {
		return err
	}
	if err := c.mem.write("tasks", thisThread); err != nil {
		return err
	}
	used, err := c.cpuacct.read("cpuacct.usage", "")
	if err == nil {
		c.cpuAtFork = time.Duration(used)
		err = start()
	}
	return errors.Join(err, leave(c.mem))
}

func leave(d *cgroupDir) error { return d.write("../tasks", thisThread) }

func (c *cgroupV1) cpu() (time.Duration, error) {
	used, err := c.cpuacct.read("cpuacct.usage", "")
	return time.Duration(used) - c.cpuAtFork, err
}

func (c *cgroupV1) memory() (unit.Bytes, bool, error) {
	peak, err := c.mem.read("memory.max_usage_in_bytes", "")
	if err != nil {
		return 0, false, err
	}
	kills, err := c.mem.read("memory.oom_control", "oom_kill")
	return unit.Bytes(peak), kills > 0, err
}

func (c *cgroupV1) renew() error { return c.mem.renew() }

func (c *cgroupV1) close() {
	for _, d := range []*cgroupDir{c.mem, c.pids, c.cpuacct} {
		if leave(d) == nil {
			_ = d.remove() // the host tries again once init has gone
		}
	}
}
