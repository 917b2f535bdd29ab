package problem

import (
	"math"
	"slices"
	"time"
)

// Derivation says how a time limit relates to the running times of a package's solutions.
type Derivation struct {
	// Multiplier is the room that a solution which must not time out is left below the limit.
	Multiplier float64
	// Margin is how far past the limit a solution that must time out has to go.
	Margin     float64
	Resolution time.Duration
}

// Limit is the least multiple of the resolution that leaves a run its room.
func (d Derivation) Limit(slowest time.Duration) time.Duration {
	steps := math.Ceil(float64(slowest) * d.Multiplier / float64(d.Resolution))
	return time.Duration(max(1, steps)) * d.Resolution
}

// Bound is how a solution's running time bears on the time limit.
type Bound string

// The bounds, by their names in submissions.yaml.
const (
	LowerBound Bound = "lower" // the solution must be well within the limit
	UpperBound Bound = "upper" // it must be well past it, on some test
)

// Bounds reports whether a promise bounds the time limit in a way, by its tests' running times.
func (p Promise) Bounds(bound Bound) bool {
	switch {
	case p.Untimed:
		return false
	case bound == LowerBound:
		return p.Permitted != nil && !slices.Contains(p.Permitted, "TLE")
	}
	return slices.Equal(p.Required, []string{"TLE"})
}

// TestsFromBelow returns the tests on which a solution bounds the time limit from below.
func (s Solution) TestsFromBelow(tests []Test) []Test {
	return slices.DeleteFunc(slices.Clone(tests), func(t Test) bool {
		boundsFromBelow := func(p Promise) bool { return p.Bounds(LowerBound) && p.Covers(t.Name) }
		return !slices.ContainsFunc(s.Promises, boundsFromBelow)
	})
}
