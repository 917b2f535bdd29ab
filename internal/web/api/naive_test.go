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
	penalty, window    int   // in minutes; a window of 0 is none
	weights            []int // of the problems a, b and so on
	people             []*person
	sent               []*sent
	applied            map[int64]bool // rejudges
	// In a virtual run, elapsed is how far into their own time everyone is shown. It is 0 otherwise.
	elapsed int
}

type person struct {
	name                   string
	members                []user
	official, disqualified bool
	started                *int // a personal window
	extra                  int  // minutes
	virtual                bool
}

type sent struct {
	id          string
	by          *person
	problem, at int // in a virtual run, at is from its start
	upsolve     bool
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

// longExtraTime reaches past the present.
const longExtraTime = 1000

func (h *history) sealed() bool {
	return h.format == "oi" && slices.ContainsFunc(h.people, func(p *person) bool { return p.extra == longExtraTime })
}

// span is when a person's submissions count.
func (h *history) span(p *person) (from, to int) {
	switch {
	case p.virtual && h.window == 0:
		return 0, h.end - h.start
	case p.virtual:
		return 0, min(h.end-h.start, 2*h.window)
	case h.window == 0:
		return h.start, h.end + 2*p.extra
	case p.started == nil:
		return 0, 0
	}
	from = max(*p.started, h.start)
	return from, min(from+2*h.window, h.end) + 2*p.extra
}

// since is how far into its sender's time a submission came.
func (h *history) since(s *sent) int {
	from, _ := h.span(s.by)
	return s.at - from
}

type naiveCell struct {
	solvedBy                 *sent
	points                   unit.Score
	tries, pending, improved int
}

// inOrder lists the submissions within their senders' time. A stable sort leaves equal times as they were sent.
func (h *history) inOrder() []*sent {
	within := slices.DeleteFunc(slices.Clone(h.sent), func(s *sent) bool {
		from, to := h.span(s.by)
		isStillToCome := h.elapsed > 0 && !s.by.virtual && h.since(s) >= h.elapsed
		return s.upsolve || s.at < from || s.at >= to || isStillToCome
	})
	slices.SortStableFunc(within, func(a, b *sent) int { return h.since(a) - h.since(b) })
	return within
}

// upsolved is "-" where the board has no mark.
func (h *history) upsolved(p *person, problem int, public bool) string {
	isHidden := public && (h.frozen() || h.sealed()) || h.elapsed > 0
	solves := func(s *sent) bool {
		return s.upsolve && s.by == p && s.problem == problem && h.verdict(s).Verdict == result.Accepted
	}
	if isHidden || !slices.ContainsFunc(h.sent, solves) || h.cell(p, problem, public).solvedBy != nil {
		return "-"
	}
	return "true"
}

func (h *history) cell(p *person, problem int, public bool) (c naiveCell) {
	groups := map[string]unit.Score{}
	for _, s := range h.inOrder() {
		if s.by != p || s.problem != problem {
			continue
		}
		_, to := h.span(p)
		if public && h.sealed() || h.format == "oi" && p.virtual && h.elapsed <= to {
			if h.verdict(s).Verdict != result.CompileError {
				c.pending++
			}
			continue
		}
		if public && !p.virtual && h.frozen() && s.at >= h.freeze {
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
		case h.format == "oi":
			c.points, c.solvedBy, worth = 0, nil, report.Score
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
			c.points, c.improved = worth, h.since(s)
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
			minute := h.since(c.solvedBy) / 2
			r.penalty, r.last = r.penalty+minute+h.penalty*(c.tries-1), max(r.last, minute)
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
	columns := "items: rank user members official points solved penalty qualified"
	for i := range h.weights {
		columns += strings.ReplaceAll(" @solved @points @tries @pending @first @upsolved", "@", fmt.Sprint("problems.", i, "."))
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
			if slices.ContainsFunc(rows, func(r naiveRow) bool { return r.official && !r.virtual && r.cells[problem].solvedBy == s }) {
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
		members := "-"
		if len(r.members) > 1 {
			members = fmt.Sprint([]string{r.members[0].name, r.members[1].name})
		}
		qualifies := r.official && r.points > 0 && rank <= h.qualify && h.elapsed == 0
		line := fmt.Sprint(rank, " ", r.name, " ", members, " ", r.official, r.points, r.solved, r.penalty, qualifies)
		for i, c := range r.cells {
			line += " " + fmt.Sprint(c.solvedBy != nil, c.points, c.tries, c.pending, c.solvedBy != nil && c.solvedBy == firstToSolve(i))
			line += " " + h.upsolved(r.person, i, public)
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
