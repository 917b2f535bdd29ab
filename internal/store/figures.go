package store

import "context"

// Figures are counts that are cheap to read however much is stored.
type Figures struct {
	// Submissions and Results are the newest IDs, which rise with each one.
	Submissions, Results int64
	JudgeErrors          int64
	Running              int64
	Workers, Slots       int64 // of those heard from in the last 15 s
}

// Figures reads them.
func (s *Store) Figures(ctx context.Context) (Figures, error) {
	return one[Figures](ctx, s.pool, `
		SELECT coalesce((SELECT max(id) FROM submissions), 0), coalesce((SELECT max(id) FROM results), 0),
			(SELECT count(*) FROM submissions WHERE verdict = 'judge_error'), (SELECT count(*) FROM jobs WHERE state = 'running'),
			count(*), coalesce(sum(slots), 0)
		FROM workers WHERE seen_at > now() - interval '15 seconds'`)
}
