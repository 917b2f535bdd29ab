// Package errands keeps the two queues that a contest's runners work: balloons and printouts.
package errands

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store       *store.Store
	Boards      *boards.Service
	Submissions *submissions.Service
}

// Balloon is a participant's for one problem.
type Balloon struct {
	contest.Recipient
	contest.Errand
	Problem contest.Problem
	Label   string // of its column
	Minute  int
	First   bool
	// Revoked marks one that was taken or delivered, and is no longer due.
	Revoked bool

	solvedBy int64
}

// ID stays the same through rejudges.
func (b Balloon) ID() string { return fmt.Sprint(b.ParticipantID, "-", b.Problem.ID) }

// Balloons lists them in the order of their solves, after any that are revoked.
//
// A balloon is due for each solve on the public scoreboard, and so the queue follows the freeze, a sealed contest,
// rejudges and disqualifications as that does. Staff get the same queue, since the hall sees what they carry.
func (s *Service) Balloons(ctx context.Context, c access.Contest) ([]Balloon, error) {
	if err := c.CheckRunErrands(); err != nil {
		return nil, err
	}
	board, err := s.Boards.Snapshot(ctx, c.Contest, c.PublicAudience())
	if err != nil {
		return nil, err
	}
	taken, err := s.Store.TakenBalloons(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	balloons := dueBalloons(c, board)
	places := map[string]int{}
	for place, balloon := range balloons {
		places[balloon.ID()] = place
	}
	labels := c.Labels()
	for _, t := range taken {
		column := slices.IndexFunc(c.Problems, func(p contest.Problem) bool { return p.ID == t.ProblemID })
		if column < 0 || !c.ShowsProblems() {
			continue
		}
		revoked := Balloon{
			Recipient: t.Recipient,
			Errand:    t.Errand,
			Problem:   c.Problems[column],
			Label:     labels[column],
			Revoked:   true,
		}
		if place, isDue := places[revoked.ID()]; isDue {
			balloons[place].Errand = t.Errand
		} else {
			balloons = append(balloons, revoked)
		}
	}
	slices.SortStableFunc(balloons, func(a, b Balloon) int { return cmp.Compare(a.solvedBy, b.solvedBy) })
	return balloons, nil
}

func dueBalloons(c access.Contest, board *contest.Snapshot) (due []Balloon) {
	labels := c.Labels()
	for line := range board.Lines() {
		recipient := contest.Recipient{
			ParticipantID: line.ID,
			Entrant:       cmp.Or(line.Name, line.User),
			School:        line.School,
			Seat:          line.Seat,
		}
		for column, cell := range c.Censor(line).Cells {
			if !cell.Solved {
				continue
			}
			due = append(due, Balloon{
				Recipient: recipient,
				Errand:    contest.Errand{State: contest.Untaken},
				Problem:   c.Problems[column],
				Label:     labels[column],
				Minute:    cell.Minute,
				First:     cell.First,
				solvedBy:  cell.SolvedBy(),
			})
		}
	}
	return due
}

// MoveBalloon gives one a state, and returns it as it has become. One that is put back while revoked leaves the queue.
func (s *Service) MoveBalloon(
	ctx context.Context, c access.Contest, id string, to contest.ErrandState,
) (Balloon, error) {
	balloons, err := s.Balloons(ctx, c)
	if err != nil {
		return Balloon{}, err
	}
	place := slices.IndexFunc(balloons, func(b Balloon) bool { return b.ID() == id })
	if place < 0 {
		return Balloon{}, refusal.NotFound("no_balloon")
	}
	balloon := balloons[place]
	move := func(errand contest.Errand) (contest.Errand, error) { return c.MoveErrand(errand, to) }
	balloon.Errand, err = s.Store.MoveBalloon(ctx, c.ID, balloon.ParticipantID, balloon.Problem.ID, move)
	if err != nil {
		return Balloon{}, err
	}
	return balloon, nil
}
