package store

import (
	"context"

	"quarry/internal/contest"
)

// PracticeRevision differs whenever the practice standings may. Time alone can end a contest, so
// it also names the contests that hold submissions back.
func (s *Store) PracticeRevision(ctx context.Context) (string, error) {
	return value[string](ctx, s.pool, `
		SELECT concat(revision, ARRAY (SELECT id FROM contests c WHERE `+unsettled+` ORDER BY id)) FROM practice_board`)
}

// PracticeStandings sums each user's best results on public problems, in no order and with no ranks.
func (s *Store) PracticeStandings(ctx context.Context) ([]contest.Standing, error) {
	return all[contest.Standing](ctx, s.pool, `
		SELECT 0, u.username, sum(b.points)::bigint, count(*), sum(b.rating), coalesce(max(b.submitted_at) FILTER (WHERE b.points > 0), 'epoch')
		FROM (
			SELECT DISTINCT ON (user_id, problem_id) b.* FROM bests b JOIN problems p ON p.id = b.problem_id
			WHERE b.ranked AND p.public AND p.version_id IS NOT NULL AND NOT EXISTS (SELECT FROM contests c WHERE c.id = b.contest_id AND `+unsettled+`)
			ORDER BY user_id, problem_id, points DESC, rating DESC, submitted_at
		) AS b JOIN users u ON u.id = b.user_id WHERE NOT u.disabled GROUP BY u.id`)
}
