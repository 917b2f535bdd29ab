package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// touchEntries marks the entries that meet a condition as changed, for boards to read again. It
// holds their contests' rows until the transaction ends, so call it last.
func touchEntries(ctx context.Context, tx pgx.Tx, where string, args ...any) error {
	_, err := tx.Exec(ctx, touch(where, ``), args...)
	return err
}

// touch is the statement of touchEntries. also continues its list of columns to set.
func touch(where, also string) string {
	return `
		WITH touched AS (SELECT contest_id, user_id FROM entries WHERE ` + where + `),
		bumped AS (UPDATE contests SET revision = revision + 1 WHERE id IN (SELECT contest_id FROM touched) RETURNING id, revision)
		UPDATE entries e SET revision = b.revision` + also + ` FROM touched t JOIN bumped b ON b.id = t.contest_id
		WHERE (e.contest_id, e.user_id) = (t.contest_id, t.user_id)`
}

// unrankStaff makes unofficial the entries that meet a condition on the contest c, the problem's place cp
// and the entrant's role in it, staff. An admin could see every problem anyway, and is left alone.
func unrankStaff(ctx context.Context, tx pgx.Tx, where string, args ...any) error {
	_, err := tx.Exec(ctx, touch(`official AND (contest_id, user_id) IN (
		SELECT c.id, u.id FROM contests c JOIN contest_problems cp ON cp.contest_id = c.id JOIN problem_staff staff USING (problem_id)
		JOIN users u ON u.id = staff.user_id WHERE u.role <> 'admin' AND `+where+`)`, `, official = false`), args...)
	return err
}

// enter leaves an entry that exists as it is.
func enter(ctx context.Context, tx pgx.Tx, contestID int64, userIDs []int64) error {
	added, err := value[[]int64](ctx, tx, `
		WITH added AS (INSERT INTO entries (contest_id, user_id, official) SELECT $1, unnest($2::bigint[]), true ON CONFLICT DO NOTHING RETURNING user_id)
		SELECT array_agg(user_id) FROM added`, contestID, userIDs)
	if err != nil || len(added) == 0 {
		return err
	}
	if err := unrankStaff(ctx, tx, `c.id = $1 AND u.id = ANY ($2)`, contestID, added); err != nil {
		return err
	}
	return touchEntries(ctx, tx, `contest_id = $1 AND user_id = ANY ($2)`, contestID, added)
}

// SetEntry enters a user if they are not in the contest yet, and changes what is not nil.
func (s *Store) SetEntry(ctx context.Context, contestID, userID int64, official, disqualified *bool) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := enter(ctx, tx, contestID, []int64{userID}); err != nil || official == nil && disqualified == nil {
			return err
		}
		_, err := tx.Exec(ctx, touch(`contest_id = $1 AND user_id = $2`, `, official = coalesce($3, official), disqualified = coalesce($4, disqualified)`),
			contestID, userID, official, disqualified)
		return err
	})
}

// IsAdmitted reports whether a user has qualified in a round that a contest admits.
func (s *Store) IsAdmitted(ctx context.Context, contestID, userID int64) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT EXISTS (SELECT FROM contests c JOIN entries e ON e.contest_id = ANY (c.admits) WHERE c.id = $1 AND e.user_id = $2 AND e.qualified)`, contestID, userID)
}

// Viewer is how a user stands to a contest.
type Viewer struct {
	User
	Entry *Entry // or nil
}

// Viewers leaves out those who are disabled.
func (s *Store) Viewers(ctx context.Context, contestID int64, userIDs []int64) ([]Viewer, error) {
	return all[Viewer](ctx, s.pool, `
		SELECT u.id, u.username, u.role, `+entryOf(`u.id`)+` FROM contests c, users u WHERE c.id = $1 AND u.id = ANY ($2) AND NOT u.disabled`, contestID, userIDs)
}

// Entrant is an entry with its user.
type Entrant struct {
	contest.Entrant
	Disqualified bool
}

const selectEntrants = `
	SELECT u.id, u.username, u.name, u.school, u.student_number, e.official,
		EXISTS (SELECT FROM entries earlier WHERE earlier.user_id = u.id AND earlier.qualified AND earlier.contest_id = ANY (c.excludes)),
		e.qualified, e.disqualified
	FROM entries e JOIN users u ON u.id = e.user_id JOIN contests c ON c.id = e.contest_id WHERE e.contest_id = $1 `

// Entrants lists those whose usernames' keys sort after after, and that have some text in them or in their names.
func (s *Store) Entrants(ctx context.Context, contestID int64, search, after string, limit int) ([]Entrant, error) {
	return all[Entrant](ctx, s.pool, selectEntrants+`AND `+userHas+` AND u.username_key > $3 ORDER BY u.username_key LIMIT $4`, contestID, search, after, limit)
}

// BoardChanges calls take for each entry that has changed since a revision, with all its attempts,
// as they stood at the revision that it returns.
func (s *Store) BoardChanges(ctx context.Context, contestID, since int64, take func(Entrant, []contest.Attempt)) (revision int64, err error) {
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error {
		// A plan made for one changed entry is the worst there is for all of them, and the other way round.
		if revision, err = value[int64](ctx, tx, `
			SELECT revision FROM contests, set_config('plan_cache_mode', 'force_custom_plan', true) AS p, set_config('enable_seqscan', ($2::bigint < 0)::text, true) AS s
			WHERE id = $1`, contestID, since); err != nil {
			return err
		}
		entrants, err := all[Entrant](ctx, tx, selectEntrants+`AND e.revision > $2 ORDER BY u.id`, contestID, since)
		if err != nil || len(entrants) == 0 {
			return err
		}
		ids := make([]int64, len(entrants))
		for i, e := range entrants {
			ids[i] = e.ID
		}
		rows, _ := tx.Query(ctx, `
			SELECT s.user_id, s.id, s.problem_id, s.created_at, coalesce(r.verdict, ''), coalesce(r.rating, 0), coalesce(r.score, 0), r.groups, coalesce(r.version_id, 0)
			FROM submissions s LEFT JOIN results r ON r.id = s.result_id WHERE s.contest_id = $1 AND s.user_id = ANY ($2) ORDER BY s.user_id`, contestID, ids)
		var a contest.Attempt
		var attempts []contest.Attempt
		var userID, score int64
		var verdict string
		// Only one entrant's attempts are in memory at a time.
		finishBefore := func(id int64) {
			for ; len(entrants) > 0 && entrants[0].ID < id; entrants, attempts = entrants[1:], attempts[:0] {
				take(entrants[0], attempts)
			}
		}
		_, err = pgx.ForEachRow(rows, []any{&userID, &a.ID, &a.Problem, &a.At, &verdict, &a.Stars, &score, &a.Groups, &a.Version}, func() error {
			finishBefore(userID)
			a.Verdict, a.Score = result.Verdict(verdict), unit.Score(score)
			attempts, a.Groups = append(attempts, a), nil
			return nil
		})
		if err == nil {
			finishBefore(ids[len(ids)-1] + 1)
		}
		return err
	})
	return revision, err
}

// ContestSource is a submission for a plagiarism checker.
type ContestSource struct {
	ID                       int64
	Problem, User, Extension string
	Verdict                  string
	At                       time.Time
	Source                   []byte
}

// ContestSources lists those with IDs above after, oldest first.
func (s *Store) ContestSources(ctx context.Context, contestID, after int64, limit int) ([]ContestSource, error) {
	return all[ContestSource](ctx, s.pool, `
		SELECT s.id, p.slug, u.username, l.extension, coalesce(s.verdict, 'pending'), s.created_at, s.source
		FROM submissions s JOIN problems p ON p.id = s.problem_id JOIN users u ON u.id = s.user_id JOIN languages l ON l.id = s.language
		WHERE s.contest_id = $1 AND s.id > $2 ORDER BY s.id LIMIT $3`, contestID, after, limit)
}
