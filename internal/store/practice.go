package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
)

// PracticeState tells a reader whether its copy of the practice board is still true.
type PracticeState struct {
	revision int64
	// catalogueRevision rises with each change to which problems are open, and to who sets them.
	catalogueRevision int64
	// settled are the contests whose submissions count. Time alone can add one. A class's, or one whose
	// scoreboard is not public, is never among them: the practice board would tell who was in it, and what they solved.
	// Each has the revision of its rules, which shows if it has been reopened and has ended again.
	settled map[int64]int64
}

// settledIDs is never nil.
func (p PracticeState) settledIDs() []int64 {
	return slices.AppendSeq(make([]int64, 0, len(p.settled)), maps.Keys(p.settled))
}

// PracticeState reads it.
func (s *Store) PracticeState(ctx context.Context) (PracticeState, error) {
	type publicContest struct {
		timedContest
		RulesRevision int64
	}
	state := PracticeState{settled: map[int64]int64{}}
	var contests []publicContest
	batch := &pgx.Batch{}
	batch.Queue(`SELECT practice_board.revision, catalogue.revision FROM practice_board, catalogue`).
		QueryRow(func(row pgx.Row) error { return row.Scan(&state.revision, &state.catalogueRevision) })
	batch.Queue(`SELECT ` + timedContestColumns + `, rules_revision
		FROM contests c WHERE board = 'public' AND class_id IS NULL`).
		Query(collectInto(&contests))
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return PracticeState{}, err
	}
	for _, c := range contests {
		if c.SettledAt(c.Now) {
			state.settled[c.ID] = c.RulesRevision
		}
	}
	return state, nil
}

// bestFirst orders one user's results on one problem, by their columns in bests.
const bestFirst = `points DESC, rating DESC, submitted_at`

// notBySetter is true of a row b unless its user could choose the weight of its problem: as its owner or co-setter,
// or as the author of any version. It is asked when the board is read, so that it covers what they solved before.
const notBySetter = `
	NOT EXISTS (SELECT FROM problem_staff WHERE problem_id = b.problem_id AND user_id = b.user_id AND role <> 'tester')
	AND NOT EXISTS (SELECT FROM problem_versions WHERE problem_id = b.problem_id AND author_id = b.user_id)`

// allSetters lists the users of whom notBySetter can be false.
const allSetters = `
	SELECT user_id FROM problem_staff WHERE role <> 'tester'
	UNION SELECT author_id FROM problem_versions WHERE author_id IS NOT NULL`

// practiceBests has each user's best result on each open problem: in practice, or in the contests $1.
const practiceBests = `(
	SELECT DISTINCT ON (user_id, problem_id) b.*
	FROM bests b JOIN problems p ON p.id = b.problem_id
	WHERE b.ranked AND ` + isOpen + ` AND (b.contest_id IS NULL OR b.contest_id IN (SELECT unnest($1::bigint[])))
		AND ` + notBySetter + `
	ORDER BY user_id, problem_id, ` + bestFirst + `)`

// Solve is someone's best result on a problem.
type Solve struct {
	Slug   string
	Titles map[string]string
	Stars  int
	Points int64
	At     time.Time
}

// PracticeSolves lists the results that make up a user's standing, newest first.
func (s *Store) PracticeSolves(ctx context.Context, state PracticeState, userID int64) ([]Solve, error) {
	return all[Solve](ctx, s.pool, `
		SELECT p.slug, v.titles, b.rating AS stars, b.points, b.submitted_at AS at
		FROM `+practiceBests+` AS b
		JOIN problems p ON p.id = b.problem_id
		JOIN problem_versions v ON v.id = p.version_id
		WHERE b.user_id = $2 ORDER BY b.submitted_at DESC`, state.settledIDs(), userID)
}
