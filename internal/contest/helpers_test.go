package contest

import (
	"fmt"
	"math"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// The problems' IDs are not in the order of their columns.
const (
	problemA int64 = 30
	problemB int64 = 10
	problemC int64 = 20
)

// threeHours is the window of every contest in these tests.
var threeHours = Window{StartsAt: minute(0), EndsAt: minute(180)}

// minute is a time by the contest's clock.
func minute(n float64) time.Time {
	start := time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)
	return start.Add(time.Duration(n * float64(time.Minute)))
}

func justBefore(moment time.Time) time.Time { return moment.Add(-time.Nanosecond) }

func newRules(format Format) *Rules {
	return Contest{Settings: Settings{
		Format:         format,
		PenaltyMinutes: UsualPenaltyMinutes,
		Schedule:       Schedule{Window: threeHours},
		Problems: []Problem{
			{ID: problemA, Slug: "a", Weight: 2, MaxScore: 100 * unit.Point},
			{ID: problemB, Slug: "b", Weight: 3, MaxScore: 100 * unit.Point},
			{ID: problemC, Slug: "c", Weight: 5},
		},
	}}.Rules()
}

// idOf goes by a name's first letter.
func idOf(user string) int64 { return int64(user[0]-'a') + 1 }

func official(user string) Participant {
	return Participant{ID: idOf(user), Identity: Identity{User: user}, Official: true}
}

func unofficial(user string) Participant {
	return Participant{ID: idOf(user), Identity: Identity{User: user}}
}

func judged(verdict result.Verdict, problem int64, at float64) Attempt {
	return Attempt{Problem: problem, At: minute(at), Verdict: verdict}
}

func wrong(problem int64, at float64) Attempt    { return judged(result.WrongAnswer, problem, at) }
func unjudged(problem int64, at float64) Attempt { return judged("", problem, at) }
func accepted(problem int64, at float64) Attempt { return starred(1, problem, at) }

func starred(stars int, problem int64, at float64) Attempt {
	attempt := judged(result.Accepted, problem, at)
	attempt.Stars = stars
	attempt.Score = 100 * unit.Point
	return attempt
}

// partial is a wrong answer with some whole points on each group.
func partial(problem int64, at float64, groups ...unit.Score) Attempt {
	attempt := wrong(problem, at)
	for i, points := range groups {
		attempt.Score += points * unit.Point
		attempt.Groups = append(attempt.Groups, result.GroupResult{Name: fmt.Sprint(i), Score: points * unit.Point})
	}
	return attempt
}

func withID(id int64, attempt Attempt) Attempt {
	attempt.ID = id
	return attempt
}

// visible leaves out what only breaks ties.
func visible(cell Cell) Cell {
	cell.improvedAt, cell.solvedAt, cell.solvedBy = 0, 0, 0
	return cell
}

// entry is a participant with all that they have sent.
type entry struct {
	Participant
	attempts []Attempt
}

func enter(p Participant, attempts ...Attempt) entry { return entry{p, attempts} }

func boardOf(rules *Rules, audience Audience, entries ...entry) *Board {
	var rows []*Row
	for _, e := range entries {
		rows = append(rows, rules.Score(e.Participant, e.attempts, audience))
	}
	return NewBoard(rules, rows)
}

func allLines(board *Board) []Line {
	lines, _ := board.Page(Filter{}, 0, math.MaxInt)
	return lines
}

// ranks reads as "1 ann, 2 bob".
func ranks(lines []Line) string {
	var parts []string
	for _, line := range lines {
		parts = append(parts, fmt.Sprint(line.Rank, " ", line.User))
	}
	return strings.Join(parts, ", ")
}

func usersWhere(board *Board, holds func(Line) bool) string {
	var users []string
	for _, line := range allLines(board) {
		if holds(line) {
			users = append(users, line.User)
		}
	}
	return strings.Join(users, " ")
}
