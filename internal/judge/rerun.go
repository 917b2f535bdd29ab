package judge

import (
	"errors"
	"time"
)

const maxRuns = 3

var errHostBusy = errors.New("the host is too busy to time a program")

// withMargin is how long a run may go on: a near miss must finish to be recognised as one.
func withMargin(limit time.Duration) time.Duration { return limit * 115 / 100 }

// fairest repeats a run that may have failed by bad luck: it finished just over the time limit, or
// ran out of wall time while the host kept it waiting. The fastest run stands. A starved run never
// does, and the next is given longer.
func fairest(
	limit, wall time.Duration, run func(wall time.Duration) (*attempt, error),
) (best *attempt, runs int, err error) {
	for runs < maxRuns {
		a, err := run(wall)
		if err != nil {
			return nil, runs, err
		}
		runs++
		if a.WasStarved() {
			wall *= 3
			continue
		}
		if best == nil || a.CPU < best.CPU {
			best = a
		}
		nearMiss := best.Exceeded == "" && best.CPU > limit
		if !nearMiss {
			break
		}
	}
	if best == nil {
		return nil, runs, errHostBusy
	}
	return best, runs, nil
}
