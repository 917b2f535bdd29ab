package contest

import (
	"fmt"
	"slices"
	"time"

	"quarry/internal/base/unit"
)

// Settings is what an organiser sets.
type Settings struct {
	Slug   string
	Title  string
	Format Format
	Schedule
	Qualify      int      // how many ranks qualify
	Base         int      // added to the stars, where stars earn points
	Open         bool     // anyone may join
	Languages    []string // none means all
	TimeFactors  bool     // slow languages get the longer limits that a package gives them
	TestsInOrder bool     // a submission's tests are never spread over idle slots
	FullFeedback bool     // entrants see each secret test's figures before the end
	Hints        bool     // entrants may ask for a puzzle's hints, and for a try's failing line
	Excludes     []string // earlier rounds whose qualifiers take no qualifying place
	Admits       []string // earlier rounds whose qualifiers alone may join
	Problems     []Problem

	PenaltyMinutes int // for each wrong try at a problem that is solved later, where the format has a penalty
	Board          Readers
	Upsolve        bool // once it is over it takes submissions that are not ranked, and releases its problems
	Printing       bool // its participants may have sources printed
	Medals

	Class      Class      // the zero Class if it is for none
	LateShare  unit.Score // of its mark that late work earns, from 0 to 1
	StarsCount bool       // in a homework, brevity is part of the mark
}

// Class names the class that a contest is for. Its students are entered, and nobody outside it knows of the contest.
type Class struct {
	ID    int64
	Slug  string
	Title string
}

// IsForClass reports whether the contest belongs to a class.
func (s Settings) IsForClass() bool { return s.Class.ID != 0 }

// Readers says who may read a contest's scoreboard. Its staff always may.
type Readers string

// The choices of readers.
const (
	Anyone       Readers = "public"
	EntrantsOnly Readers = "entrants"
	StaffOnly    Readers = "staff"
)

// Problem is a problem as a contest uses it: a column of the scoreboard.
type Problem struct {
	ID          int64
	Slug        string
	VersionID   int64
	Titles      map[string]string
	Sector      int // from 0
	SectorName  string
	Colour      string     // as #rrggbb, or ""
	GivenWeight *int       // nil if the organiser has left it to the package
	Weight      int        // the one that counts
	MaxScore    unit.Score // 0 if there is no bound
	Public      bool       // it is also open for practice
	Puzzle      bool
	Unbuilt     bool // its version is not ready, which only a draft allows
	// Borrowed marks one that was added as a public problem, by an organiser who does not set it. The contest then
	// has none of its secrets, and no hold on it in practice.
	Borrowed bool
}

// Contest is a contest as it stood at one moment.
type Contest struct {
	ID int64
	Settings
	Finalised bool
	Rehearsal bool
	// UnfrozenAt and FinalisedAt are when each was last done, or nil if that is not known.
	UnfrozenAt  *time.Time
	FinalisedAt *time.Time
	// FormerSlugs still lead to it. The oldest is first.
	FormerSlugs []string
	// Revision rises with every change to the scoreboard or the messages. RulesRevision is the revision
	// of the last change that every row depends on.
	Revision      int64
	RulesRevision int64
	// Now is by the database's clock, which also times submissions.
	Now time.Time
}

// FirstSlug stays the same when the contest is given another.
func (c Contest) FirstSlug() string {
	if len(c.FormerSlugs) == 0 {
		return c.Slug
	}
	return c.FormerSlugs[0]
}

// Phase is that of the contest as a whole. A participant may have another: see PhaseOf.
func (c Contest) Phase() Phase { return c.PhaseAt(c.Now) }

// PhaseOf says how far one participant has come.
func (c Contest) PhaseOf(p Participant) Phase {
	if c.Draft {
		return Coming
	}
	return p.WindowIn(c.Schedule).PhaseAt(c.Now)
}

// Started reports whether the start has come.
func (c Contest) Started() bool { return c.Phase() != Coming }

// Ended reports whether the end has come.
func (c Contest) Ended() bool { return c.Phase() == Ended }

// Over reports whether the end has come for every participant, even those with extra time.
func (c Contest) Over() bool { return c.OverAt(c.Now) }

// Sealed reports whether its format keeps every result from all but its staff for now.
func (c Contest) Sealed() bool { return c.Format.Traits().Sealed && !c.Over() }

// PublicAudience says which scoreboard is for those who are not its staff.
func (c Contest) PublicAudience() Audience {
	if c.Sealed() {
		return Sealed
	}
	return Public
}

// Frozen reports whether the public scoreboard is frozen.
func (c Contest) Frozen() bool { return c.FrozenAt(c.Now) }

// Takes reports whether submissions may be in a language.
func (s Settings) Takes(language string) bool {
	return len(s.Languages) == 0 || slices.Contains(s.Languages, language)
}

// FindProblem looks one up by its slug.
func (s Settings) FindProblem(slug string) (Problem, bool) {
	for _, p := range s.Problems {
		if p.Slug == slug {
			return p, true
		}
	}
	return Problem{}, false
}

// SectorSizes says how many problems each sector has.
func (s Settings) SectorSizes() []int {
	var sizes []int
	for _, p := range s.Problems {
		if p.Sector == len(sizes) {
			sizes = append(sizes, 0)
		}
		sizes[p.Sector]++
	}
	return sizes
}

// Labels names the columns of the scoreboard.
func (s Settings) Labels() []string { return Labels(s.SectorSizes()) }

// Labels names columns by sector and place if there are several sectors, and otherwise by letter, or by
// number if the letters would run out.
func Labels(sectorSizes []int) []string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	var labels []string
	for sector, size := range sectorSizes {
		for place := range size {
			switch {
			case len(sectorSizes) > 1:
				labels = append(labels, fmt.Sprintf("%d.%d", sector+1, place+1))
			case size > len(letters):
				labels = append(labels, fmt.Sprint(place+1))
			default:
				labels = append(labels, letters[place:place+1])
			}
		}
	}
	return labels
}

// OpenSectors says how many sectors are open to a participant. lastSolved has, by problem, when they
// sent the latest submission that was ever accepted, so that a rejudge closes no sector.
//
// The next sector opens when all but one of a sector's problems are solved, and at least one.
func (c Contest) OpenSectors(p Participant, lastSolved map[int64]time.Time) int {
	if c.PhaseOf(p) == Coming {
		return 0
	}
	window := p.WindowIn(c.Schedule)
	sizes := c.SectorSizes()
	solved := make([]int, len(sizes))
	for _, problem := range c.Problems {
		if at, ok := lastSolved[problem.ID]; ok && window.PhaseAt(at) != Coming {
			solved[problem.Sector]++
		}
	}
	for sector, size := range sizes {
		if solved[sector] < max(1, size-1) {
			return sector + 1
		}
	}
	return len(sizes)
}
