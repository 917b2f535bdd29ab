package contest

import (
	"cmp"
	"slices"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// Format says what a problem is worth and how entrants are ordered. docs/contests.md has the rules.
type Format string

// The formats.
const (
	Hunt Format = "hunt"
	ICPC Format = "icpc"
	IOI  Format = "ioi"
)

// wrongTryPenalty is in minutes.
const wrongTryPenalty = 20

// Rules is all that a board depends on, besides entrants and their attempts.
type Rules struct {
	Format     Format
	Start, End time.Time
	Freeze     time.Time // or zero
	Base       int
	Qualify    int
	// Final says that the qualifiers are those marked so, whatever the ranks are now.
	Final    bool
	Problems []Problem // by sector
}

// Problem is a column of the board.
type Problem struct {
	ID       int64
	Sector   int // from 0
	Weight   int
	MaxScore unit.Score // or 0 if it has none
}

// Entrant is someone on a board.
type Entrant struct {
	ID                 int64
	User, Name, School string
	StudentNumber      string
	Official           bool
	// Through is for someone who qualified in an earlier round, and takes no place in this one.
	Through   bool
	Qualified bool // if the rules are final
}

// Attempt is a submission. Its verdict is "" until it is judged.
type Attempt struct {
	ID, Problem int64
	At          time.Time
	Verdict     result.Verdict
	Stars       int
	Score       unit.Score
	Groups      []result.GroupResult
	Version     int64 // groups of different versions have nothing to do with each other
}

// Cell is how an entrant stands on one problem.
type Cell struct {
	Solved  bool       `json:"solved"`
	Points  unit.Score `json:"points"`
	Stars   int        `json:"stars,omitempty"`
	Tries   int        `json:"tries" doc:"Judged, and not compile or judge errors. In icpc, up to the first accepted."`
	Pending int        `json:"pending" doc:"Not judged yet, or frozen."`
	Minute  int        `json:"minute" doc:"Of the first accepted try, from the start."`
	First   bool       `json:"first" doc:"No official entrant solved it earlier."`

	solvedAt, improvedAt time.Duration // from the start
	solvedBy             int64         // the attempt
}

// Row is an entrant's line of a board, without what depends on others. It is never changed.
type Row struct {
	Entrant
	Points  unit.Score
	Solved  int
	Penalty int
	Cells   []Cell
	last    time.Duration // breaks ties
}

// Score works out a row from all of an entrant's attempts, in any order.
func (r *Rules) Score(e Entrant, attempts []Attempt, frozen bool) *Row {
	attempts = slices.SortedFunc(slices.Values(attempts), func(a, b Attempt) int {
		return cmp.Or(cmp.Compare(a.Problem, b.Problem), a.At.Compare(b.At), cmp.Compare(a.ID, b.ID))
	})
	cells := make([]Cell, len(r.Problems))
	for i, p := range r.Problems {
		from, _ := slices.BinarySearchFunc(attempts, p.ID, func(a Attempt, id int64) int { return cmp.Compare(a.Problem, id) })
		to := from
		for to < len(attempts) && attempts[to].Problem == p.ID {
			to++
		}
		cells[i] = r.cell(p, attempts[from:to], frozen && !r.Freeze.IsZero())
	}
	return r.total(e, cells)
}

func (r *Rules) cell(p Problem, attempts []Attempt, frozen bool) (c Cell) {
	var best groupBests
	for _, a := range attempts {
		hidden, at := frozen && !a.At.Before(r.Freeze), a.At.Sub(r.Start)
		switch {
		case at < 0 || !a.At.Before(r.End):
			continue
		case hidden && r.Format == Hunt: // a try in the next sector would prove a solve
			continue
		case hidden || a.Verdict == "":
			c.Pending++
			continue
		case a.Verdict == result.CompileError || a.Verdict == result.JudgeError || c.Solved && r.Format == ICPC:
			continue
		}
		c.Tries++
		accepted, points := a.Verdict == result.Accepted, unit.Score(0)
		switch {
		case r.Format == IOI:
			points = best.add(a)
			accepted = accepted || p.MaxScore > 0 && points >= p.MaxScore
		case accepted && r.Format == Hunt:
			points, c.Stars = unit.Score(rating.Points(p.Weight, r.Base, a.Stars))*unit.Point, max(c.Stars, a.Stars)
		case accepted:
			points = unit.Point
		}
		if points > c.Points {
			c.Points, c.improvedAt = points, at
		}
		if accepted && !c.Solved {
			c.Solved, c.solvedAt, c.solvedBy, c.Minute = true, at, a.ID, int(at/time.Minute)
		}
	}
	return c
}

// groupBests has each group's best score so far, by version.
type groupBests map[int64]map[string]unit.Score

// add returns the sum for the attempt's version.
func (b *groupBests) add(a Attempt) (sum unit.Score) {
	if len(a.Groups) == 0 {
		return a.Score
	}
	if *b == nil {
		*b = groupBests{}
	}
	if (*b)[a.Version] == nil {
		(*b)[a.Version] = map[string]unit.Score{}
	}
	for _, g := range a.Groups {
		(*b)[a.Version][g.Name] = max((*b)[a.Version][g.Name], g.Score)
		sum += (*b)[a.Version][g.Name]
	}
	// Rounded thirds of the groups must not fall short of the rounded whole.
	return max(sum, a.Score)
}

func (r *Rules) total(e Entrant, cells []Cell) *Row {
	row := &Row{Entrant: e, Cells: cells}
	for _, c := range cells {
		if row.Points += c.Points; c.Solved {
			row.Solved++
		}
		if r.Format == Hunt {
			row.last = max(row.last, c.improvedAt)
		} else if r.Format == ICPC && c.Solved {
			row.Penalty += c.Minute + wrongTryPenalty*(c.Tries-1)
			row.last = max(row.last, c.solvedAt.Truncate(time.Minute))
		}
	}
	return row
}

// OpenSectors says how many sectors are open to someone who has ever solved the given problems. The
// next opens when all but one of a sector's problems are solved, and at least one.
func (r *Rules) OpenSectors(solved []int64) (open int) {
	for open = 1; ; open++ {
		size, done := 0, 0
		for _, p := range r.Problems {
			if p.Sector == open-1 {
				if size++; slices.Contains(solved, p.ID) {
					done++
				}
			}
		}
		if size == 0 || done < max(1, size-1) && r.Format == Hunt {
			return open
		}
	}
}
