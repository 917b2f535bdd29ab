package judge

import (
	"errors"
	"testing"
	"time"

	"quarry/internal/sandbox"
)

func TestTheFastestFairRunStands(t *testing.T) {
	took := func(ms int) sandbox.Usage { return sandbox.Usage{CPU: time.Duration(ms) * time.Millisecond} }
	killed := sandbox.Usage{CPU: 1151 * time.Millisecond, Exceeded: sandbox.CPULimit}
	asleep := sandbox.Usage{Wall: 3 * time.Second, Exceeded: sandbox.WallLimit}
	starved := sandbox.Usage{Wall: 3 * time.Second, Starved: 2 * time.Second, Exceeded: sandbox.WallLimit}
	for name, c := range map[string]struct {
		runs   []sandbox.Usage // every one must be used
		stands int             // or -1 for none
	}{
		"in time":                  {[]sandbox.Usage{took(1000)}, 0},
		"far over":                 {[]sandbox.Usage{killed}, 0},
		"asleep":                   {[]sandbox.Usage{asleep}, 0},
		"lucky the second time":    {[]sandbox.Usage{took(1100), took(990)}, 1},
		"always a little over":     {[]sandbox.Usage{took(1100), took(1010), took(1140)}, 1},
		"a worse run between":      {[]sandbox.Usage{took(1100), killed, took(900)}, 2},
		"starved once":             {[]sandbox.Usage{starved, took(400)}, 1},
		"starved, and slow anyway": {[]sandbox.Usage{starved, killed}, 1},
		"always starved":           {[]sandbox.Usage{starved, starved, starved}, -1},
	} {
		next := 0
		best, runs, err := fairest(time.Second, 3*time.Second, func(time.Duration) (*attempt, error) {
			next++
			return &attempt{Usage: c.runs[next-1]}, nil
		})
		switch {
		case runs != len(c.runs):
			t.Errorf("%s: ran %d times, want %d", name, runs, len(c.runs))
		case c.stands < 0 && !errors.Is(err, errHostBusy):
			t.Errorf("%s: got %v, %v; want no verdict", name, best, err)
		case c.stands >= 0 && (err != nil || best.Usage != c.runs[c.stands]):
			t.Errorf("%s: got %v, %v; want run %d", name, best, err, c.stands)
		}
	}
}
