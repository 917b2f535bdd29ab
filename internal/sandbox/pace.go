//go:build linux

package sandbox

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// paceTick is how often the host looks at a run that has a Pace or a Stop.
const paceTick = 10 * time.Millisecond

// pacer errs only in the program's favour, however late the host looks: it times a step from some
// moment after the step began, and ends the run only if the pipe is empty after the time was up.
type pacer struct {
	*Pace
	stepsSeen int
	lastLook  time.Time
	stepBegan time.Time     // zero until the first look in the current step
	cpuAtStep time.Duration // the reading at stepBegan
	passed    Limit         // by the current step, unless the pipe holds news of the next
}

// exceeded is called after each poll of the pipes. drained says that standard output was found empty.
func (p *pacer) exceeded(c *container, drained bool) Limit {
	if steps := p.Steps(); steps != p.stepsSeen {
		p.stepsSeen = steps
		p.stepBegan = time.Time{}
		p.passed = ""
	}
	if p.passed != "" && drained {
		return p.passed
	}
	if time.Since(p.lastLook) >= paceTick {
		p.look(c)
	}
	return ""
}

// look reads the clocks, and notes a limit that the current step has passed.
func (p *pacer) look(c *container) {
	p.lastLook = time.Now()
	cpu, ok := c.cgroups.cpuClock(c.name)
	if !ok {
		return
	}
	switch {
	case p.stepBegan.IsZero() || cpu < p.cpuAtStep: // a lower reading means that the last was of the run before
		p.stepBegan = p.lastLook
		p.cpuAtStep = cpu
	case cpu-p.cpuAtStep > p.CPU:
		p.passed = CPULimit
	case p.lastLook.Sub(p.stepBegan) > p.Wall:
		p.passed = WallLimit
	}
}

// cpuClock advances with the CPU time of a container's run. It may be unreadable between runs.
func (p cgroupParent) cpuClock(name string) (time.Duration, bool) {
	if p.isV2() {
		return readClock(filepath.Join(p.Unified, name, "cpu.stat"), "usage_usec ", time.Microsecond)
	}
	return readClock(filepath.Join(p.CPUAcct, name, "cpuacct.usage"), "", time.Nanosecond)
}

// readClock reads the number that follows prefix on a file's first line.
func readClock(file, prefix string, resolution time.Duration) (time.Duration, bool) {
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, false
	}
	line, _, _ := strings.Cut(string(text), "\n")
	n, err := strconv.ParseInt(strings.TrimPrefix(line, prefix), 10, 64)
	if err != nil {
		return 0, false
	}
	return time.Duration(n) * resolution, true
}
