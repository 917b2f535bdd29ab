package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/result"
)

// Unfinished is what may yet change a contest's qualifiers.
type Unfinished struct {
	Submissions []OpenSubmission // to the problems that it has now, oldest first
	Rejudges    int              // that are running, or held
	// OpenRounds has the slugs of those that it excludes and that are not finalised. While a place in it is in doubt,
	// it also has those that it admits.
	OpenRounds []string
}

// OpenSubmission has no verdict yet, or a judge error.
type OpenSubmission struct {
	ID               int64
	Username         string
	Problem          string
	At               time.Time
	Verdict          result.Verdict
	contest.OwnClock // its participant's
}

// Finalise fixes a contest's qualifiers, who are participants, unless check returns an error. It returns
// ErrChanged if the contest has left the revision at which they were worked out.
func (s *Store) Finalise(
	ctx context.Context, id, revision int64, qualifiers []int64, check func(Unfinished) error,
) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil { // so that no earlier heat is reopened meanwhile
			return err
		}
		current, err := lockContest(ctx, tx, id)
		if err != nil {
			return err
		}
		if current != revision {
			return ErrChanged
		}
		unfinished, err := unfinishedIn(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := check(unfinished); err != nil {
			return err
		}
		if err := setQualifiers(ctx, tx, id, true, qualifiers); err != nil {
			return err
		}
		return settlePlaces(ctx, tx, []int64{id})
	})
}

func lockContest(ctx context.Context, tx pgx.Tx, id int64) (revision int64, err error) {
	return value[int64](ctx, tx, `SELECT revision FROM contests WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// UnfinishedIn says what Finalise would find.
func (s *Store) UnfinishedIn(ctx context.Context, contestID int64) (Unfinished, error) {
	return unfinishedIn(ctx, s.pool, contestID)
}

func unfinishedIn(ctx context.Context, tx querier, contestID int64) (Unfinished, error) {
	submissions, err := all[OpenSubmission](ctx, tx, `
		SELECT s.id, u.username, p.slug AS problem, s.created_at AS at, coalesce(s.verdict, '') AS verdict,
			pt.own_start, pt.own_end, pt.extra_minutes
		FROM submissions s
		JOIN contest_problems cp ON cp.contest_id = s.contest_id AND cp.problem_id = s.problem_id
		JOIN participants pt ON pt.id = s.participant_id
		JOIN users u ON u.id = s.user_id
		JOIN problems p ON p.id = s.problem_id
		WHERE s.contest_id = $1 AND NOT s.after_end AND (s.verdict IS NULL OR s.verdict = 'judge_error')
		ORDER BY s.id`, contestID)
	if err != nil {
		return Unfinished{}, err
	}
	rejudges, err := value[int](ctx, tx, `
		SELECT count(*) FROM (
			SELECT rejudge_id FROM jobs JOIN submissions s ON s.id = submission_id
			WHERE rejudge_id IS NOT NULL AND s.contest_id = $1
			UNION
			SELECT j.id FROM rejudges j WHERE j.state = 'held' AND EXISTS (
				SELECT FROM results JOIN submissions s ON s.id = submission_id
				WHERE rejudge_id = j.id AND s.contest_id = $1)
		) AS unfinished`, contestID)
	if err != nil {
		return Unfinished{}, err
	}
	openRounds, err := column[string](ctx, tx, `
		SELECT earlier.slug FROM contests c JOIN contests earlier ON earlier.id = ANY (c.excludes || c.admits)
		WHERE c.id = $1 AND NOT earlier.finalised AND (
			earlier.id = ANY (c.excludes)
			OR EXISTS (SELECT FROM participants WHERE contest_id = $1 AND place = 'in_doubt'))
		ORDER BY earlier.id`, contestID)
	if err != nil {
		return Unfinished{}, err
	}
	return Unfinished{Submissions: submissions, Rejudges: rejudges, OpenRounds: openRounds}, nil
}

// setQualifiers also has the scoreboards of the rounds that exclude this one worked out anew.
func setQualifiers(ctx context.Context, tx pgx.Tx, id int64, finalised bool, qualifiers []int64) error {
	batch := &pgx.Batch{}
	batch.Queue(`UPDATE participants SET qualified = coalesce(id = ANY ($2), false) WHERE contest_id = $1`,
		id, qualifiers)
	batch.Queue(`UPDATE contests SET finalised = $2, finalised_at = CASE WHEN $2 THEN now() END WHERE id = $1`,
		id, finalised)
	batch.Queue(`UPDATE contests SET `+raiseRulesRevision+` WHERE id = $1 OR $1 = ANY (excludes)`, id)
	return tx.SendBatch(ctx, batch).Close()
}
