package chaos

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"testing"
	"time"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

// standing is a row of any board. The practice board has no penalty and no cells.
type standing struct {
	Rank, Points, Solved, Penalty int
	User                          string
	Problems                      []cell
}

type cell struct {
	Solved                bool
	Stars, Tries, Pending int
}

// boardPath is that of the practice board if the contest is "".
func boardPath(contest string) string {
	if contest == "" {
		return "/leaderboard"
	}
	return "/contests/" + contest + "/leaderboard"
}

func (r *run) checkBoards(t *testing.T) {
	times := map[int64]time.Time{}
	for _, s := range rows[struct {
		ID int64
		At time.Time
	}](t, r.cluster, `SELECT id, created_at FROM submissions`) {
		times[s.ID] = s.At
	}
	for _, contest := range append([]string{""}, contests...) {
		want := r.recompute(contest, times)
		if len(want) < 2 || want[0].Solved == 0 {
			t.Errorf("%s has too little on it to prove anything: %+v", boardPath(contest), want)
		}
		for _, site := range r.urls {
			var got struct{ Items []standing }
			testenv.Check(t, r.admin.at(site).Call(http.MethodGet, boardPath(contest), nil, http.StatusOK, &got))
			if !reflect.DeepEqual(got.Items, want) {
				t.Errorf("%s%s:\n got %+v\nwant %+v", site, boardPath(contest), got.Items, want)
			}
		}
	}
}

// recompute follows docs/contests.md, with none of Quarry's code. It takes the verdicts that the
// programs should get, and from Quarry only the times at which it took them.
func (c *crowd) recompute(contest string, times map[int64]time.Time) (board []standing) {
	ledger := slices.DeleteFunc(c.acknowledged(), func(e entry) bool { return e.contest != contest })
	slices.SortFunc(ledger, func(a, b entry) int { return times[a.id].Compare(times[b.id]) })
	problems := problems
	if contest == "" {
		problems = practiceProblems
	}
	byUser, improved := map[string]*standing{}, map[string]time.Duration{}
	enter := func(name string) *standing {
		if byUser[name] == nil {
			byUser[name] = &standing{User: name, Problems: make([]cell, len(problems))}
		}
		return byUser[name]
	}
	for _, u := range c.players {
		enter(u.name)
	}
	for _, e := range ledger {
		row, column, at := enter(e.user.name), slices.Index(problems, e.problem), times[e.id].Sub(c.contestsStart)
		cell := &row.Problems[column]
		if e.verdict == result.CompileError || e.verdict == result.JudgeError || cell.Solved && contest == "icpc" {
			continue
		}
		cell.Tries++
		if e.verdict == result.Accepted && !cell.Solved {
			cell.Solved = true
			row.Solved++
		}
		if contest == "icpc" && cell.Solved {
			row.Points, row.Penalty = row.Solved, row.Penalty+int(at.Minutes())+20*(cell.Tries-1)
			improved[row.User] = at.Truncate(time.Minute)
		} else if gain := e.stars - cell.Stars; gain > 0 {
			row.Points, cell.Stars = row.Points+(column+1)*gain, e.stars
			improved[row.User] = at
		}
	}
	for _, row := range byUser {
		if contest == "" {
			row.Problems = nil
		}
		if contest != "" || row.Solved > 0 {
			board = append(board, *row)
		}
	}
	merit := func(a, b standing) int {
		return cmp.Or(b.Points-a.Points, a.Penalty-b.Penalty, cmp.Compare(improved[a.User], improved[b.User]))
	}
	slices.SortFunc(board, func(a, b standing) int { return cmp.Or(merit(a, b), cmp.Compare(a.User, b.User)) })
	for i, row := range board {
		board[i].Rank = 1 + slices.IndexFunc(board, func(other standing) bool { return merit(other, row) == 0 })
	}
	return board
}
