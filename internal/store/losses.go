package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Losses counts what is deleted with a problem, a contest or an account, or changed by that.
type Losses struct {
	Submissions int
	People      int // who sent those
	// Of a problem.
	Versions int
	Listings int // lists that have it
	// Of a contest.
	Participants int
	Accounts     int // that a rehearsal made
	// Of a class.
	Students int
	// Of a contest or an account.
	Messages int
	// Of an account. Its problems and lists pass to whoever deletes it.
	Entries       int
	OwnedProblems int
	OwnedLists    int
}

// Doomed is something that is about to be deleted.
type Doomed struct {
	Losses
	// NeededBy has the slugs of the contests that depend on it.
	NeededBy []string
}

// doomedOf takes a statement that has some of Doomed's columns.
func doomedOf(ctx context.Context, q querier, sql string, id int64) (Doomed, error) {
	rows, _ := q.Query(ctx, sql, id) // the rows carry the error
	doomed, err := pgx.CollectOneRow(rows, pgx.RowToStructByNameLax[Doomed])
	return doomed, translate(err)
}

// A contest needs a problem that it has, or that it has had and still has submissions to.
const doomedProblem = `
	SELECT count(*) AS submissions, count(DISTINCT user_id) AS people,
		(SELECT count(*) FROM problem_versions WHERE problem_id = $1) AS versions,
		(SELECT count(*) FROM problem_list_items WHERE problem_id = $1) AS listings,
		ARRAY (
			SELECT slug FROM contests WHERE id IN (
				SELECT contest_id FROM contest_problems WHERE problem_id = $1
				UNION SELECT contest_id FROM submissions WHERE problem_id = $1
			) ORDER BY id
		) AS needed_by
	FROM submissions WHERE problem_id = $1`

// A later round needs one whose qualifiers it admits or excludes.
const doomedContest = `
	SELECT count(*) AS submissions, count(DISTINCT user_id) AS people,
		(SELECT count(*) FROM participants WHERE contest_id = $1) AS participants,
		(SELECT count(*) FROM messages WHERE contest_id = $1) AS messages,
		coalesce((SELECT cardinality(user_ids) FROM rehearsals WHERE contest_id = $1), 0) AS accounts,
		ARRAY (SELECT slug FROM contests WHERE $1 = ANY (admits || excludes) ORDER BY id) AS needed_by
	FROM submissions WHERE contest_id = $1`

// A contest whose results are final needs its participants.
var doomedUser = `
	SELECT (SELECT count(*) FROM submissions WHERE ` + goesWithUsers("ARRAY [$1::bigint]") + `) AS submissions,
		(SELECT count(*) FROM messages WHERE asker_id = $1 AND NOT public) AS messages,
		(SELECT count(*) FROM participant_members WHERE user_id = $1) AS entries,
		(SELECT count(*) FROM problem_staff WHERE user_id = $1 AND role = 'owner') AS owned_problems,
		(SELECT count(*) FROM problem_lists WHERE owner_id = $1) AS owned_lists,
		ARRAY (
			SELECT c.slug FROM participant_members m JOIN contests c ON c.id = m.contest_id
			WHERE m.user_id = $1 AND c.finalised ORDER BY c.id
		) AS needed_by`

// DoomedProblem says what DeleteProblem would find.
func (s *Store) DoomedProblem(ctx context.Context, id int64) (Doomed, error) {
	return doomedOf(ctx, s.pool, doomedProblem, id)
}

// DoomedContest says what DeleteContest would find.
func (s *Store) DoomedContest(ctx context.Context, id int64) (Doomed, error) {
	return doomedOf(ctx, s.pool, doomedContest, id)
}

// DoomedUser says what DeleteUser would find.
func (s *Store) DoomedUser(ctx context.Context, id int64) (Doomed, error) {
	return doomedOf(ctx, s.pool, doomedUser, id)
}
