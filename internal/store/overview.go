package store

import (
	"context"
	"time"
)

// AuditEntry is something that a member of staff did.
type AuditEntry struct {
	ID      int64     `json:"-"`
	User    string    `json:"user"`
	Action  string    `json:"action"`
	Subject string    `json:"subject"`
	Detail  string    `json:"detail"`
	At      time.Time `json:"at"`
}

// Audit adds to the log.
func (s *Store) Audit(ctx context.Context, userID int64, action, subject, detail string) error {
	_, err := s.pool.Exec(ctx, `INSERT INTO audit (user_id, action, subject, detail) VALUES ($1, $2, $3, $4)`, userID, action, subject, detail)
	return err
}

// AuditLog lists the entries with IDs below before, newest first.
func (s *Store) AuditLog(ctx context.Context, before int64, limit int) ([]AuditEntry, error) {
	return all[AuditEntry](ctx, s.pool, `
		SELECT a.id, u.username, a.action, a.subject, a.detail, a.created_at FROM audit a JOIN users u ON u.id = a.user_id
		WHERE a.id < $1 ORDER BY a.id DESC LIMIT $2`, before, limit)
}

// jobKind names what a job j is for.
const jobKind = `CASE WHEN j.rejudge_id IS NOT NULL THEN 'rejudge' WHEN j.trial_id IS NOT NULL THEN 'trial' WHEN j.submission_id IS NULL THEN 'build'
	WHEN (SELECT contest_id FROM submissions WHERE id = j.submission_id) IS NULL THEN 'practice' ELSE 'contest' END`

// Backlog is the jobs of one kind that no worker has yet.
type Backlog struct {
	Kind    string `json:"kind" enum:"contest,practice,rejudge,trial,build"`
	Depth   int    `json:"depth"`
	Seconds int    `json:"oldest_wait_s"`
	Stuck   int    `json:"without_worker" doc:"Those in a language that no worker is online for."`
}

// Backlogs lists the kinds that have any.
func (s *Store) Backlogs(ctx context.Context) ([]Backlog, error) {
	return all[Backlog](ctx, s.pool, `
		SELECT `+jobKind+`, count(*), extract(epoch FROM now() - min(created_at))::int,
			count(*) FILTER (WHERE NOT CASE WHEN user_id IS NULL THEN `+canBeBuilt+` ELSE `+canBeServed+` END)
		FROM jobs j WHERE state <> 'running' GROUP BY 1 ORDER BY min(priority)`)
}

// Worker is one that has been heard from lately.
type Worker struct {
	Name      string   `json:"name"`
	Slots     int      `json:"slots"`
	Languages []string `json:"languages" nullable:"false"`
	Silent    int      `json:"silent_s"`
	Jobs      []struct {
		Kind       string `json:"kind"`
		Problem    string `json:"problem"`
		Submission string `json:"submission,omitempty"`
	} `json:"jobs"`
}

// Workers lists those heard from in the last ten minutes.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return all[Worker](ctx, s.pool, `
		SELECT w.name, w.slots, w.languages, extract(epoch FROM now() - w.seen_at)::int, (
			SELECT coalesce(jsonb_agg(jsonb_build_object('kind', `+jobKind+`, 'problem', p.slug, 'submission', j.submission_id::text) ORDER BY j.id), '[]')
			FROM jobs j JOIN problem_versions v ON v.id = j.version_id JOIN problems p ON p.id = v.problem_id WHERE j.state = 'running' AND j.worker = w.name)
		FROM workers w WHERE w.seen_at > now() - interval '10 minutes' ORDER BY w.name`)
}

// MarkWorker is a worker's sign of life. It also forgets those long gone.
func (s *Store) MarkWorker(ctx context.Context, name string, slots int, languages []string) error {
	_, err := s.pool.Exec(ctx, `
		WITH gone AS (DELETE FROM workers WHERE name IN (SELECT name FROM workers WHERE name <> $1 AND seen_at < now() - interval '1 day' FOR UPDATE SKIP LOCKED))
		INSERT INTO workers AS w VALUES ($1, $2, coalesce($3::text[], '{}'), now()) ON CONFLICT (name) DO UPDATE
		SET slots = $2, languages = excluded.languages, seen_at = now() WHERE w.seen_at < now() - interval '3 seconds'`, name, slots, languages)
	return err
}

// ForgetWorker is for one that stops.
func (s *Store) ForgetWorker(ctx context.Context, name string) error {
	_, err := s.pool.Exec(ctx, `DELETE FROM workers WHERE name = $1`, name)
	return err
}

// Interval counts the submissions in a stretch of time.
type Interval struct {
	From     time.Time `json:"from"`
	All      int       `json:"submissions"`
	Accepted int       `json:"accepted"`
}

// Timeline cuts a time into equal intervals, and counts one contest's submissions or with 0 all.
func (s *Store) Timeline(ctx context.Context, contestID int64, from time.Time, step time.Duration, intervals int) ([]Interval, error) {
	return all[Interval](ctx, s.pool, `
		SELECT start, total, accepted FROM generate_series(0, $4::int - 1) AS i, LATERAL (SELECT $2::timestamptz + i * $3::interval) AS bar (start), LATERAL (
			SELECT count(*), count(*) FILTER (WHERE verdict = 'accepted') FROM submissions
			WHERE created_at >= start AND created_at < start + $3 AND $1::bigint IN (0, contest_id)
		) AS counts (total, accepted) ORDER BY i`, contestID, from, step, intervals)
}
