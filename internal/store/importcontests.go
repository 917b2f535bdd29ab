package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// DraftContest is the contest that an import describes, without its problems. If its slug is taken, it gets a
// number.
type DraftContest struct {
	contest.Settings
	MaxProblems int
}

// draftContest gives an import its contest. If the same one has been imported before, that is left as it is now.
// The caller holds contestsLock.
func draftContest(ctx context.Context, tx pgx.Tx, importID int64, draft DraftContest) error {
	contestID, err := value[int64](ctx, tx, `
		SELECT earlier.contest_id
		FROM imports i
		JOIN import_problems ours ON ours.import_id = i.id
		JOIN import_problems theirs ON theirs.problem_id = ours.problem_id
		JOIN imports earlier ON earlier.id = theirs.import_id AND earlier.contest = i.contest
		WHERE i.id = $1 AND ours.in_contest AND earlier.contest_id IS NOT NULL LIMIT 1`, importID)
	if errors.Is(err, ErrNotFound) {
		contestID, err = insertDraftContest(ctx, tx, importID, draft)
	}
	if err != nil {
		return err
	}
	return exec(ctx, tx, `UPDATE imports SET contest_id = $2 WHERE id = $1`, importID, orNull(contestID))
}

// insertDraftContest returns 0 if every problem was refused.
func insertDraftContest(ctx context.Context, tx pgx.Tx, importID int64, draft DraftContest) (int64, error) {
	problemIDs, err := column[int64](ctx, tx, `
		SELECT problem_id FROM import_problems WHERE import_id = $1 AND in_contest AND problem_id IS NOT NULL
		ORDER BY position LIMIT $2`, importID, draft.MaxProblems)
	if err != nil || len(problemIDs) == 0 {
		return 0, err
	}
	settings := draft.Settings
	settings.Problems = convertAll(problemIDs, func(id int64) contest.Problem { return contest.Problem{ID: id} })
	for number := 2; ; number++ {
		taken, err := value[bool](ctx, tx, `SELECT EXISTS (SELECT FROM contests WHERE slug = $1)`, settings.Slug)
		if err != nil {
			return 0, err
		}
		if !taken {
			return insertContest(ctx, tx, settings)
		}
		settings.Slug = fmt.Sprint(draft.Slug, "-", number)
	}
}

// LackedByContest names the problems that an import's contest should have, and does not.
func (s *Store) LackedByContest(ctx context.Context, importID int64) ([]string, error) {
	return column[string](ctx, s.pool, `
		SELECT ip.slug FROM import_problems ip JOIN imports i ON i.id = ip.import_id
		WHERE i.id = $1 AND i.contest_id IS NOT NULL AND ip.in_contest AND NOT EXISTS (
			SELECT FROM contest_problems WHERE contest_id = i.contest_id AND problem_id = ip.problem_id)
		ORDER BY ip.position`, importID)
}
