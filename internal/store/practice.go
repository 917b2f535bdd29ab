package store

import (
	"context"
	"time"

	"quarry/internal/contest"
	"quarry/internal/problem"
)

// PracticeRevision differs whenever the practice standings may. Time alone can end a contest, so
// it also names the contests that hold submissions back.
func (s *Store) PracticeRevision(ctx context.Context) (string, error) {
	return value[string](ctx, s.pool, `
		SELECT concat(revision, ARRAY (SELECT id FROM contests c WHERE `+unsettled+` ORDER BY id)) FROM practice_board`)
}

// practiceBests has each user's best result on each public problem, leaving out all that a contest still hides.
const practiceBests = `(
	SELECT DISTINCT ON (user_id, problem_id) b.* FROM bests b JOIN problems p ON p.id = b.problem_id
	WHERE b.ranked AND p.public AND p.version_id IS NOT NULL AND NOT EXISTS (SELECT FROM contests c WHERE c.id = b.contest_id AND ` + unsettled + `)
	ORDER BY user_id, problem_id, points DESC, rating DESC, submitted_at)`

// PracticeStandings sums each user's best results on public problems, in no order and with no ranks.
func (s *Store) PracticeStandings(ctx context.Context) ([]contest.Standing, error) {
	return all[contest.Standing](ctx, s.pool, `
		SELECT 0, u.username, sum(b.points)::bigint, count(*), sum(b.rating), coalesce(max(b.submitted_at) FILTER (WHERE b.points > 0), 'epoch')
		FROM `+practiceBests+` AS b JOIN users u ON u.id = b.user_id WHERE NOT u.disabled GROUP BY u.id`)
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
func (s *Store) PracticeSolves(ctx context.Context, userID int64) ([]Solve, error) {
	return all[Solve](ctx, s.pool, `
		SELECT p.slug, v.titles, b.rating, b.points, b.submitted_at
		FROM `+practiceBests+` AS b JOIN problems p ON p.id = b.problem_id JOIN problem_versions v ON v.id = p.version_id
		WHERE b.user_id = $1 ORDER BY b.submitted_at DESC`, userID)
}

// CountOpenProblems says how many can be practised.
func (s *Store) CountOpenProblems(ctx context.Context) (int, error) {
	return value[int](ctx, s.pool, `SELECT count(*) FROM problems WHERE public AND version_id IS NOT NULL`)
}

// ProblemFilter lets through all that its set fields allow.
type ProblemFilter struct {
	Search string // in the slug or a title, in any case
	Kind   problem.Kind
	Solved *bool // by the reader
	Slugs  []string
}

// PracticeProblems lists the open ones whose slugs sort after after.
func (s *Store) PracticeProblems(ctx context.Context, readerID int64, f ProblemFilter, after string, limit int) ([]Problem, error) {
	return all[Problem](ctx, s.pool, selectProblems(`v.facts - '{statement,write_up,samples,pars,puzzle}'::text[]`)+`
		WHERE p.public AND p.version_id IS NOT NULL AND p.slug > $3 AND $6 IN ('', v.facts ->> 'kind') AND coalesce(p.slug = ANY ($8), true)
			AND strpos(lower(p.slug || ' ' || jsonb_path_query_array(v.titles, '$.*')::text), lower($5)) > 0
			AND coalesce(EXISTS (SELECT FROM bests WHERE user_id = $1 AND problem_id = p.id) = $7, true)
		ORDER BY p.slug LIMIT $4`, readerID, 0, after, limit, f.Search, f.Kind, f.Solved, f.Slugs)
}
