package contest

import (
	"maps"
	"slices"
	"time"

	"quarry/internal/rating"
)

// Format names the rules by which a contest is scored.
type Format string

// formats is where each is registered. Its rules are in a file of its own, and its words in the
// catalogs, under format, rules and legend.
var formats = map[Format]scoring{
	Hunt: hunt{},
	ICPC: icpc{},
	IOI:  ioi{},
	OI:   oi{},

	Homework: homework{},
}

// scoring is all that differs between formats.
type scoring interface {
	traits() Traits
	// scoreCell is given one participant's tries at one problem, oldest first. They are all judged, and
	// none is a compile error or a judge error.
	scoreCell(rules *Rules, problem Problem, tries []Attempt) Cell
	// breakTies orders the rows that have equal points.
	breakTies(rules *Rules, cells []Cell) tieBreak
	// figure says what a cell that has some tries shows.
	figure(cell Cell) Figure
	// feedback says how much entrants learn of their results while they compete.
	feedback(fullFeedback bool) Feedback
}

// Traits are the ways in which a format matters outside its own scoring: to the form, the freeze and the pages.
type Traits struct {
	// Sectors says that its problems may be in several groups, which open in turn.
	Sectors bool
	// Stars says that brevity earns points.
	Stars bool
	// Penalty says that its totals are the number solved and a penalty, where others have points.
	Penalty bool
	// Groups says that it reads the score of each group of tests, and not only the whole.
	Groups bool
	// HidesFrozenTries says that a frozen scoreboard does not even show tries as pending.
	HidesFrozenTries bool
	// Sealed says that only staff learn any result until the contest is over.
	Sealed bool
	// Deadline says that its end is a deadline. It may take late work, and a submission's time alone says whether it
	// counts, so an extension also covers what was sent before it was given.
	Deadline bool
}

// tieBreak orders rows by the lower penalty, and then by the earlier time.
type tieBreak struct {
	penalty int
	time    time.Duration
}

// Feedback is how much of a result its author learns, from the least to the most.
type Feedback int

// The amounts of feedback.
const (
	// CompileFeedback is whether the program compiled.
	CompileFeedback Feedback = iota + 1
	// SampleFeedback adds the verdict, the score and the samples.
	SampleFeedback
	// TestFeedback adds each secret test's verdict, time and memory.
	TestFeedback
)

// verdictsAtOnce is embedded by the formats that give each verdict as it comes. By default they keep
// back the figures of secret tests, in which a program could carry a test out to its author.
type verdictsAtOnce struct{}

func (verdictsAtOnce) feedback(fullFeedback bool) Feedback {
	if fullFeedback {
		return TestFeedback
	}
	return SampleFeedback
}

// Formats lists them all, by name.
func Formats() []Format { return slices.Sorted(maps.Keys(formats)) }

// Known reports whether the format is registered.
func (f Format) Known() bool { return formats[f] != nil }

// scoring takes an unknown format for plain scores, which is how a client draws that of a newer site.
func (f Format) scoring() scoring {
	if !f.Known() {
		return ioi{}
	}
	return formats[f]
}

// Traits describes the format.
func (f Format) Traits() Traits { return f.scoring().traits() }

// StarPoints is what some stars earn on a problem of some weight, or 0 if stars earn nothing in the format.
func (f Format) StarPoints(weight, base, stars int) int {
	if stars == 0 || !f.Traits().Stars {
		return 0
	}
	return rating.Points(weight, base, stars)
}

// Feedback says how much entrants learn of their results in a phase of the contest.
func (f Format) Feedback(phase Phase, fullFeedback bool) Feedback {
	if phase == Ended {
		return TestFeedback
	}
	return f.scoring().feedback(fullFeedback)
}
