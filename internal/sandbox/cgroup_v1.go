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
	processes          int // the limit that was last set
	cpuAtFork          time.Duration
}

// thisThread, written to a cgroup's tasks file, moves the writer there.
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
	if err := enter(c.pids); err != nil {
		return nil, err
	}
	if err := enter(c.cpuacct); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *cgroupV1) fork(limits Limits, _ *syscall.SysProcAttr, start func() error) error {
	if err := c.limitProcesses(limits.Processes); err != nil {
		return err
	}
	if err := c.limitMemory(limits.Memory); err != nil {
		return err
	}
	if err := enter(c.mem); err != nil {
		return err
	}
	startErr := c.startClocked(start)
	return errors.Join(startErr, leave(c.mem)) // the thread must leave even after a failure
}

func (c *cgroupV1) limitProcesses(processes int) error {
	if processes == c.processes {
		return nil
	}
	const launchingThread = 1
	if err := c.pids.write("pids.max", int64(processes)+launchingThread); err != nil {
		return err
	}
	c.processes = processes
	return nil
}

func (c *cgroupV1) limitMemory(memory unit.Bytes) error {
	if err := c.mem.write("memory.limit_in_bytes", int64(memory)); err != nil {
		return err
	}
	if c.countsSwap {
		return c.mem.write("memory.memsw.limit_in_bytes", int64(memory))
	}
	return c.mem.write("memory.swappiness", 0)
}

// startClocked notes the CPU time so far, since the cpuacct cgroup serves all of a container's runs.
func (c *cgroupV1) startClocked(start func() error) error {
	used, err := c.cpuacct.read("cpuacct.usage", "")
	if err != nil {
		return err
	}
	c.cpuAtFork = time.Duration(used)
	return start()
}

// enter moves the calling thread into d.
func enter(d *cgroupDir) error { return d.write("tasks", thisThread) }

// leave moves the calling thread to d's parent.
func leave(d *cgroupDir) error { return d.write("../tasks", thisThread) }

func (c *cgroupV1) cpu() (time.Duration, error) {
	used, err := c.cpuacct.read("cpuacct.usage", "")
	if err != nil {
		return 0, err
	}
	return time.Duration(used) - c.cpuAtFork, nil
}

func (c *cgroupV1) memory() (unit.Bytes, bool, error) {
	peak, err := c.mem.read("memory.max_usage_in_bytes", "")
	if err != nil {
		return 0, false, err
	}
	kills, err := c.mem.read("memory.oom_control", "oom_kill")
	if err != nil {
		return 0, false, err
	}
	return unit.Bytes(peak), kills > 0, nil
}

func (c *cgroupV1) renew() error { return c.mem.renew() }

func (c *cgroupV1) close() {
	for _, d := range []*cgroupDir{c.mem, c.pids, c.cpuacct} {
		if leave(d) == nil {
			_ = d.remove() // the host tries again once init has gone
		}
	}
}
