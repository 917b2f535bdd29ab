package api_test

import (
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// history is what has happened in a contest. Its board is worked out from the written rules in the
// plainest way, sharing nothing with package contest. Times are in half minutes.
type history struct {
	format             string
	start, end, freeze int // a freeze of 0 is none
	unfrozen           bool
	base, qualify      int
	weights            []int // of the problems a, b and so on
	people             []*person
	sent               []*sent
	applied            map[int64]bool // rejudges
}

type person struct {
	user
	official, disqualified bool
}

type sent struct {
	id          string
	by          *person
	problem, at int
	results     []got
}

type got struct {
	job, rejudge int64
	result.Report
}

// verdict is that of the newest job that counts, even if it is a judge error.
func (h *history) verdict(s *sent) (report result.Report) {
	newest := int64(0)
	for _, r := range s.results {
		if counts := r.rejudge == 0 || h.applied[r.rejudge]; counts && r.job > newest {
			report, newest = r.Report, r.job
		}
	}
	return report
}

func (h *history) frozen() bool { return h.freeze != 0 && !h.unfrozen }

type naiveCell struct {
	solvedBy                 *sent
	points                   unit.Score
	tries, pending, improved int
}

// inOrder lists the submissions within the contest's time. A stable sort leaves equal times as they were sent.
func (h *history) inOrder() []*sent {
	within := slices.DeleteFunc(slices.Clone(h.sent), func(s *sent) bool { return s.at < h.start || s.at >= h.end })
	slices.SortStableFunc(within, func(a, b *sent) int { return a.at - b.at })
	return within
}

func (h *history) cell(p *person, problem int, public bool) (c naiveCell) {
	groups := map[string]unit.Score{}
	for _, s := range h.inOrder() {
		if s.by != p || s.problem != problem {
			continue
		}
		if public && h.frozen() && s.at >= h.freeze {
			if h.format != "hunt" {
				c.pending++
			}
			continue
		}
		report := h.verdict(s)
		if report.Verdict == "" {
			c.pending++
		}
		if report.Verdict != result.Accepted && report.Verdict != result.WrongAnswer || h.format == "icpc" && c.solvedBy != nil {
			continue
		}
		c.tries++
		worth, solved := unit.Score(0), report.Verdict == result.Accepted
		switch {
		case h.format == "ioi":
			for _, g := range report.Groups {
				groups[g.Name] = max(groups[g.Name], g.Score)
			}
			for _, best := range groups {
				worth += best
			}
			solved = worth == 100*unit.Point
		case h.format == "hunt" && solved:
			worth = unit.Score(h.weights[problem]*(h.base+report.Rating)) * unit.Point
		case solved:
			worth = unit.Point
		}
		if worth > c.points {
			c.points, c.improved = worth, s.at-h.start
		}
		if solved && c.solvedBy == nil {
			c.solvedBy = s
		}
	}
	return c
}

type naiveRow struct {
	*person
	cells                 []naiveCell
	points                unit.Score
	solved, penalty, last int
}

func (h *history) row(p *person, public bool) naiveRow {
	r := naiveRow{person: p}
	for problem := range h.weights {
		c := h.cell(p, problem, public)
		r.cells, r.points = append(r.cells, c), r.points+c.points
		if c.solvedBy != nil {
			r.solved++
		}
		if h.format == "hunt" {
			r.last = max(r.last, c.improved)
		} else if h.format == "icpc" && c.solvedBy != nil {
			minute := (c.solvedBy.at - h.start) / 2
			r.penalty, r.last = r.penalty+minute+20*(c.tries-1), max(r.last, minute)
		}
	}
	return r
}

func (r naiveRow) beats(other naiveRow) bool {
	if r.points != other.points {
		return r.points > other.points
	} else if r.penalty != other.penalty {
		return r.penalty < other.penalty
	}
	return r.last < other.last
}

// columns are those that board gives, for pick.
func (h *history) columns() string {
	columns := "items: rank user official points solved penalty qualified"
	for i := range h.weights {
		columns += strings.ReplaceAll(" @solved @points @tries @pending @first", "@", fmt.Sprint("problems.", i, "."))
	}
	return columns
}

func (h *history) board(public bool) string {
	var rows []naiveRow
	for _, p := range h.people {
		if !p.disqualified {
			rows = append(rows, h.row(p, public))
		}
	}
	firstToSolve := func(problem int) *sent {
		for _, s := range h.inOrder() {
			if slices.ContainsFunc(rows, func(r naiveRow) bool { return r.official && r.cells[problem].solvedBy == s }) {
				return s
			}
		}
		return nil
	}
	var official, unofficial []string
	for _, r := range rows {
		rank := 1
		for _, other := range rows {
			if other.official == r.official && other.beats(r) {
				rank++
			}
		}
		line := fmt.Sprint(rank, " ", r.name, " ", r.official, r.points, r.solved, r.penalty, r.official && r.points > 0 && rank <= h.qualify)
		for i, c := range r.cells {
			line += " " + fmt.Sprint(c.solvedBy != nil, c.points, c.tries, c.pending, c.solvedBy != nil && c.solvedBy == firstToSolve(i))
		}
		if r.official {
			official = append(official, line)
		} else {
			unofficial = append(unofficial, line)
		}
	}
	slices.Sort(official) // by rank, which has one digit, and then by name
	slices.Sort(unofficial)
	return strings.Join(append(official, unofficial...), "; ")
}
