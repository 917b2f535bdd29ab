package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// PracticeState is what the practice board depends on. Two readings that are equal give the same board.
type PracticeState struct {
	revision int64
	// settled are the contests whose submissions count. Time alone can add one. A class's, or one whose
	// scoreboard is not public, is never among them: the practice board would tell who was in it, and what they solved.
	settled []int64
}

// Equal reports whether the practice board is the same in both.
func (p PracticeState) Equal(other PracticeState) bool {
	return p.revision == other.revision && slices.Equal(p.settled, other.settled)
}

// PracticeState reads it.
func (s *Store) PracticeState(ctx context.Context) (PracticeState, error) {
	var state PracticeState
	var contests []timedContest
	batch := &pgx.Batch{}
	batch.Queue(`SELECT revision FROM practice_board`).QueryRow(func(row pgx.Row) error {
		return row.Scan(&state.revision)
	})
	batch.Queue(`SELECT ` + timedContestColumns + `
		FROM contests c WHERE board = 'public' AND class_id IS NULL ORDER BY id`).
		Query(collectInto(&contests))
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return PracticeState{}, err
	}
	state.settled = idsWhere(contests, contest.Schedule.SettledAt)
	return state, nil
}

// markPracticeChanged holds the board's row until the transaction ends, so it comes after all else.
func markPracticeChanged(ctx context.Context, tx pgx.Tx) error {
	return exec(ctx, tx, `UPDATE practice_board SET revision = revision + 1`)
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

// PracticeStandings sums each user's best results, in no order and with no ranks.
func (s *Store) PracticeStandings(ctx context.Context, state PracticeState) ([]contest.Standing, error) {
	return all[contest.Standing](ctx, s.pool, `
		SELECT 0 AS rank, u.username AS "user", sum(b.points)::bigint AS points, count(*) AS solved,
			sum(b.rating) AS stars, coalesce(max(b.submitted_at) FILTER (WHERE b.points > 0), 'epoch') AS improved
		FROM `+practiceBests+` AS b JOIN users u ON u.id = b.user_id
		WHERE NOT u.disabled GROUP BY u.id`, state.settled)
}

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
		WHERE b.user_id = $2 ORDER BY b.submitted_at DESC`, state.settled, userID)
}
