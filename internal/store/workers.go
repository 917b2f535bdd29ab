package store

import "context"

// MarkWorker is a worker's sign of life. It also forgets those long gone.
func (s *Store) MarkWorker(ctx context.Context, name string, slots int, languages []string) error {
	return exec(ctx, s.pool, `
		WITH gone AS (
			DELETE FROM workers WHERE name IN (
				SELECT name FROM workers WHERE name <> $1 AND seen_at < now() - interval '1 day' FOR UPDATE SKIP LOCKED)
		)
		INSERT INTO workers AS w VALUES ($1, $2, coalesce($3::text[], '{}'), now())
		ON CONFLICT (name) DO UPDATE SET slots = $2, languages = excluded.languages, seen_at = now()
		WHERE w.seen_at < now() - interval '3 seconds'`,
		name, slots, languages)
}

// ForgetWorker is for one that stops.
func (s *Store) ForgetWorker(ctx context.Context, name string) error {
	return exec(ctx, s.pool, `DELETE FROM workers WHERE name = $1`, name)
}

// Worker is one that has been heard from lately.
type Worker struct {
	Name          string
	Slots         int
	Languages     []string
	SilentSeconds int
	Jobs          []RunningJob
}

// RunningJob is one that a worker holds.
type RunningJob struct {
	Category     string // one of JobCategories
	Problem      string // or the contest in which copies are looked for
	SubmissionID int64  // or 0
}

// Workers lists those heard from in the last ten minutes.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return all[Worker](ctx, s.pool, `
		SELECT w.name, w.slots, w.languages, extract(epoch FROM now() - w.seen_at)::int AS silent_seconds, (
			SELECT coalesce(jsonb_agg(jsonb_build_object(
				'Category', `+jobCategory+`, 'Problem', coalesce(p.slug, c.slug), 'SubmissionID', j.submission_id
			) ORDER BY j.id), '[]')
			FROM jobs j
			LEFT JOIN problem_versions v ON v.id = j.version_id
			LEFT JOIN draft_runs r ON r.id = j.draft_run_id
			LEFT JOIN problems p ON p.id = coalesce(v.problem_id, r.problem_id)
			LEFT JOIN contests c ON c.id = (SELECT contest_id FROM similarity_runs WHERE id = j.similarity_id)
			WHERE j.state = 'running' AND j.worker = w.name
		) AS jobs
		FROM workers w WHERE w.seen_at > now() - interval '10 minutes' ORDER BY w.name`)
}
