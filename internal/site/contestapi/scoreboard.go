package contestapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/refusal"
)

// writeScoreboard ranks the official entrants, unless it is asked for another group.
func (s *Service) writeScoreboard(ctx context.Context, v *view, group string, out io.Writer) error {
	if err := v.contest.CheckReadBoard(); err != nil {
		return err
	}
	group = cmp.Or(group, officialGroup)
	if !slices.ContainsFunc(v.groups(scope{}), func(o object) bool { return o.objectID() == group }) {
		return refusal.Malformed("clics_no_object", "Name", "groups", "ID", refusal.Quote(group))
	}
	lines, err := v.ledger.lines.get(v.onlooker.Audience, func() (iter.Seq[contest.Line], error) {
		return s.lines(ctx, v)
	})
	if err != nil {
		return err
	}
	head, err := json.Marshal(scoreboardObject{
		Time:        formatTime(v.contest.Now),
		ContestTime: formatSpan(v.contest.Now.Sub(v.contest.StartsAt)),
		State:       v.state(),
	})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, `%s,"rows":`, bytes.TrimSuffix(head, []byte("}"))); err != nil {
		return err
	}
	rows := newList(out)
	row := rowObject{Problems: []cellObject{}}
	for line := range v.rankedIn(group, lines) {
		v.fillRow(&row, v.contest.Censor(line))
		if err := rows.add(&row); err != nil {
			return err
		}
	}
	if err := rows.close(); err != nil {
		return err
	}
	_, err = io.WriteString(out, "}\n")
	return err
}

// lines are for every reader of an audience, so nothing is taken from them yet. Those that share a rank are in the
// API's order.
func (s *Service) lines(ctx context.Context, v *view) (iter.Seq[contest.Line], error) {
	board, err := s.parts.Boards.Snapshot(ctx, v.contest.Contest, v.onlooker.Audience)
	if err != nil {
		return nil, err
	}
	type place struct {
		entrant        *entrant
		rank, position int
	}
	var places []place
	for line := range board.Lines() {
		// The scoreboard may be a moment ahead of the ledger.
		if e := v.ledger.entrant(line.ID); e != nil && !e.Disqualified {
			places = append(places, place{entrant: e, rank: line.Rank, position: line.Position})
		}
	}
	slices.SortFunc(places, func(a, b place) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Or(bytes.Compare(a.entrant.nameKey, b.entrant.nameKey), cmp.Compare(a.position, b.position))
	})
	return func(yield func(contest.Line) bool) {
		for _, p := range places {
			if !yield(board.Line(p.position)) {
				return
			}
		}
	}, nil
}

// rankedIn ranks a group on its own. An imported one has only its official entrants here.
func (v *view) rankedIn(group string, lines iter.Seq[contest.Line]) iter.Seq[contest.Line] {
	return func(yield func(contest.Line) bool) {
		var ahead, rank, overallRank int
		for line := range lines {
			isImportedIn := line.Official && v.ledger.entrant(line.ID).group.ID == group
			if groupOf(line.Participant) != group && !isImportedIn {
				continue
			}
			if line.Rank != overallRank {
				rank = ahead + 1
				overallRank = line.Rank
			}
			ahead++
			line.Rank = rank
			if !yield(line) {
				return
			}
		}
	}
}

// fillRow uses the row's list of cells again, since a large scoreboard has millions.
func (v *view) fillRow(row *rowObject, line contest.Line) {
	*row = rowObject{Rank: line.Rank, TeamID: formatID(line.ID), Problems: row.Problems[:0]}
	passFail := isPassFail(v.rules.Format)
	if passFail {
		row.Score = totalObject{NumSolved: new(line.Solved), TotalTime: new(line.Penalty)}
	} else {
		row.Score = totalObject{Score: new(line.Points)}
	}
	for i, cell := range line.Cells {
		o := cellObject{ProblemID: problemID(v.contest.Problems[i]), NumJudged: cell.Tries, NumPending: cell.Pending}
		if passFail {
			o.Solved = &line.Cells[i].Solved
		} else {
			o.Score = &line.Cells[i].Points
		}
		if cell.Points > 0 {
			o.Time = new(cell.PointsMinute())
			if row.Score.Time == nil || *o.Time > *row.Score.Time {
				row.Score.Time = o.Time
			}
		}
		row.Problems = append(row.Problems, o)
	}
}
