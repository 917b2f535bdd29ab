//go:build linux

package sandbox

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const paceTick = 10 * time.Millisecond

// pacer errs only in the program's favour, however late the host looks: it times a step from some
// moment after the step began, and ends the run only if the pipe is empty after the time was up.
type pacer struct {
	*Pace
	steps  int
	looked time.Time
	began  time.Time // of the current step; zero until the next look
	cpu    time.Duration
	passed Limit
}

// exceeded is called after each poll of the pipes.
func (p *pacer) exceeded(c *container, drained bool) Limit {
	if steps := p.Steps(); steps != p.steps {
		p.steps, p.began, p.passed = steps, time.Time{}, ""
	}
	if p.passed != "" && drained {
		return p.passed
	}
	if time.Since(p.looked) < paceTick {
		return ""
	}
	p.looked = time.Now()
	cpu, ok := c.cgroups.cpuClock(c.name)
	switch {
	case !ok:
	case p.began.IsZero() || cpu < p.cpu: // a lower reading means that the last was of the run before
		p.began, p.cpu = p.looked, cpu
	case cpu-p.cpu > p.CPU:
		p.passed = CPULimit
	case p.looked.Sub(p.began) > p.Wall:
		p.passed = WallLimit
	}
	return ""
}

// cpuClock advances with the CPU time of a container's run. It may be unreadable between runs.
func (p cgroupParent) cpuClock(name string) (time.Duration, bool) {
	file, prefix, per := filepath.Join(p.CPUAcct, name, "cpuacct.usage"), "", time.Nanosecond
	if p.Unified != "" {
		file, prefix, per = filepath.Join(p.Unified, name, "cpu.stat"), "usage_usec ", time.Microsecond
	}
	text, _ := os.ReadFile(file) // no text is no number
	line, _, _ := strings.Cut(string(text), "\n")
	n, err := strconv.ParseInt(strings.TrimPrefix(line, prefix), 10, 64)
	return time.Duration(n) * per, err == nil
}
