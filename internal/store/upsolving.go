package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// NeededElsewhere lists those of a contest's private problems that another contest is keeping secret, or will keep
// secret once it is no longer a draft.
func (s *Store) NeededElsewhere(ctx context.Context, contestID int64) ([]int64, error) {
	return neededElsewhere(ctx, s.pool, contestID)
}

func neededElsewhere(ctx context.Context, q querier, contestID int64) ([]int64, error) {
	type use struct {
		timedContest
		ProblemID int64
	}
	uses, err := all[use](ctx, q, `
		SELECT `+timedContestColumns+`, p.id AS problem_id
		FROM contest_problems own
		JOIN problems p ON p.id = own.problem_id
		JOIN contest_problems other ON other.problem_id = p.id
			AND other.contest_id <> own.contest_id AND NOT other.borrowed
		JOIN contests c ON c.id = other.contest_id
		WHERE own.contest_id = $1 AND NOT `+isOpen, contestID)
	if err != nil {
		return nil, err
	}
	var needed []int64
	for _, u := range uses {
		if u.Draft || u.ReservesProblemsAt(u.Now) {
			needed = append(needed, u.ProblemID)
		}
	}
	return needed, nil
}

// ReleaseForUpsolving makes public each problem of a settled contest with upsolving, once no other contest needs it.
// It does so once for each, so a setter who makes one private again has the last word. A class practises by
// itself, so its contests open nothing.
func (s *Store) ReleaseForUpsolving(ctx context.Context) error {
	// Looking first without the lock leaves an idle site's boards and catalogue alone.
	due, err := dueForRelease(ctx, s.pool)
	if err != nil || len(due) == 0 {
		return err
	}
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		due, err := dueForRelease(ctx, tx)
		if err != nil {
			return err
		}
		for contestID, problemIDs := range due {
			if _, err := publish(ctx, tx, problemIDs, new(true)); err != nil {
				return err
			}
			err := exec(ctx, tx, `
				UPDATE contest_problems SET released = true WHERE contest_id = $1 AND problem_id = ANY ($2)`,
				contestID, problemIDs)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// dueForRelease has the IDs of problems, by contest.
func dueForRelease(ctx context.Context, q querier) (map[int64][]int64, error) {
	type waitingContest struct {
		timedContest
		ProblemIDs []int64
	}
	waiting, err := all[waitingContest](ctx, q, `
		SELECT `+timedContestColumns+`, array_agg(cp.problem_id) AS problem_ids
		FROM contests c JOIN contest_problems cp ON cp.contest_id = c.id
		WHERE c.upsolve AND c.class_id IS NULL AND NOT cp.released GROUP BY c.id`)
	if err != nil {
		return nil, err
	}
	due := map[int64][]int64{}
	for _, c := range waiting {
		if !c.SettledAt(c.Now) {
			continue
		}
		needed, err := neededElsewhere(ctx, q, c.ID)
		if err != nil {
			return nil, err
		}
		free := slices.DeleteFunc(c.ProblemIDs, func(id int64) bool { return slices.Contains(needed, id) })
		if len(free) > 0 {
			due[c.ID] = free
		}
	}
	return due, nil
}
