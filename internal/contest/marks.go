package contest

import (
	"cmp"
	"slices"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// Overrides has, by problem, the points that staff have given a participant in place of those that were earned.
type Overrides map[int64]unit.Score

func (o Overrides) applyTo(cell *Cell, problem Problem) {
	if points, found := o[problem.ID]; found {
		cell.Points = points
		cell.Overridden = true
	}
}

// Mark is a cell as a gradebook has it.
type Mark struct {
	Cell
	// Computed is what the submissions earn, whether or not that is overridden.
	Computed unit.Score
	// JudgeErrors counts the submissions that came in time, and that we failed to judge.
	JudgeErrors int
}

// Marks are the cells of Score. Overrides count here in every format, and on a scoreboard only in a homework. The
// audience Sealed is shown none, since one could give a result away.
func (r *Rules) Marks(p Participant, attempts []Attempt, audience Audience) []Mark {
	overrides := p.Overrides
	if audience == Sealed {
		overrides = nil
	}
	p.Overrides = nil
	cells := r.Score(p, attempts, audience).Cells

	judgeErrors := map[int64]int{}
	for _, attempt := range attempts {
		if attempt.Verdict == result.JudgeError && r.isInTime(p, attempt) && !r.Hides(audience, attempt.At) {
			judgeErrors[attempt.Problem]++
		}
	}
	marks := make([]Mark, len(cells))
	for i, problem := range r.Problems {
		marks[i] = Mark{Cell: cells[i], Computed: cells[i].Points, JudgeErrors: judgeErrors[problem.ID]}
		overrides.applyTo(&marks[i].Cell, problem)
	}
	return marks
}

// isInTime reports whether an entrant's attempt can count, if only as late work.
func (r *Rules) isInTime(p Participant, attempt Attempt) bool {
	isUpsolve := attempt.AfterEnd && !r.Format.Traits().Deadline
	return !isUpsolve && p.WindowIn(r.Schedule).PhaseAt(attempt.At) == Running
}

// Most is what a perfect submission to a problem earns. It is nil if there is no bound.
func (r *Rules) Most(problem Problem) *unit.Score {
	perfect := Attempt{Verdict: result.Accepted, Stars: mostStars, Score: cmp.Or(problem.MaxScore, unit.MaxScore)}
	most := r.Format.scoring().scoreCell(r, problem, []Attempt{perfect}).Points
	if problem.MaxScore == 0 && most == unit.MaxScore {
		return nil
	}
	return &most
}

// Try is a submission, with what it would earn if it were the only one.
type Try struct {
	ID      int64
	At      time.Time
	Verdict result.Verdict // "" until it is judged, and Withheld if the audience may not know it
	Stars   int
	Points  unit.Score
	// InTime is false for one that cannot count, such as an upsolve.
	InTime bool
	Late   bool
}

// Tries lists an entrant's attempts at each problem, newest first.
func (r *Rules) Tries(p Participant, attempts []Attempt, audience Audience) [][]Try {
	attempts = sortedByProblem(attempts)
	p.Overrides = nil
	tries := make([][]Try, len(r.Problems))
	for i, problem := range r.Problems {
		alone := *r
		alone.Problems = []Problem{problem}
		for _, attempt := range slices.Backward(attemptsAt(problem, attempts)) {
			try := Try{ID: attempt.ID, At: attempt.At, Verdict: result.Withheld, InTime: r.isInTime(p, attempt)}
			try.Late = try.InTime && !attempt.At.Before(p.DeadlineIn(r.Schedule))
			if r.SightOf(audience, attempt.At, attempt.Verdict) == Seen {
				try.Verdict = attempt.Verdict
				try.Stars = attempt.Stars
				try.Points = alone.Score(p, []Attempt{attempt}, audience).Points
			}
			tries[i] = append(tries[i], try)
		}
	}
	return tries
}
