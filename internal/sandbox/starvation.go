//go:build linux

package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// longestDemand is the longest time that any live thread of the run has spent on a core or waiting
// for one. The run's own threads can explain no more of that than the run's CPU time, so the rest
// went to other work on the host. A sleeping program demands nothing and never looks starved.
func longestDemand() (longest time.Duration) {
	paths, _ := filepath.Glob("/proc/[0-9]*/task/*/schedstat")
	for _, path := range paths {
		if strings.HasPrefix(path, "/proc/1/") { // init's own threads
			continue
		}
		text, _ := os.ReadFile(path) // a thread may have just ended
		var running, waiting time.Duration
		if _, err := fmt.Sscan(string(text), &running, &waiting); err == nil {
			longest = max(longest, running+waiting)
		}
	}
	return longest
}

// tick is how often the host looks up from a quiet run.
const tick = 50 * time.Millisecond

// stallMeter adds up the time for which the host was not taking a run's output: it was paused, or
// had no core. A program blocked on a full pipe meanwhile was not to blame.
type stallMeter struct {
	last    time.Time
	stalled time.Duration
}

// mark is called at least once per tick by a host that is keeping up.
func (m *stallMeter) mark() {
	now := time.Now()
	if gap := now.Sub(m.last); gap > 2*tick {
		m.stalled += gap - tick
	}
	m.last = now
}
