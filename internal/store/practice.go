package store

import (
	"context"

	"quarry/internal/contest"
)

// PracticeRevision rises whenever the practice standings change.
func (s *Store) PracticeRevision(ctx context.Context) (int64, error) {
	return value[int64](ctx, s.pool, `SELECT revision FROM practice_board`)
}

// PracticeStandings sums each user's best results, in no order and with no ranks.
func (s *Store) PracticeStandings(ctx context.Context) ([]contest.Standing, error) {
	return all[contest.Standing](ctx, s.pool, `
		SELECT 0, u.username, sum(b.points)::bigint, count(*), sum(b.rating),
			coalesce(max(b.submitted_at) FILTER (WHERE b.points > 0), 'epoch')
		FROM practice_bests b JOIN users u ON u.id = b.user_id GROUP BY u.id`)
}
