package store

import "context"

// Subject is a submission or a trial: something that a user waits for.
type Subject struct {
	SubmissionID int64 `json:"s,omitempty"`
	TrialID      int64 `json:"t,omitempty"`
}

// Places has the place in the queue, from 1, of all that users are waiting for, and 0 for what is running.
func (s *Store) Places(ctx context.Context) (map[Subject]int, error) {
	rows, err := all[struct {
		Subject
		Place int
	}](ctx, s.pool, `
		SELECT coalesce(submission_id, 0), coalesce(trial_id, 0),
			CASE WHEN state = 'running' THEN 0 ELSE row_number() OVER (PARTITION BY state = 'running' ORDER BY priority, state = 'waiting', due_at, id) END
		FROM jobs WHERE user_id IS NOT NULL AND rejudge_id IS NULL`)
	places := make(map[Subject]int, len(rows))
	for _, row := range rows {
		places[row.Subject] = row.Place
	}
	return places, err
}

// IsDone reports whether a subject has its result. One that has been removed counts as done.
func (s *Store) IsDone(ctx context.Context, subject Subject) (bool, error) {
	return value[bool](ctx, s.pool, `
		SELECT NOT EXISTS (SELECT FROM submissions WHERE id = $1 AND result_id IS NULL) AND NOT EXISTS (SELECT FROM trials WHERE id = $2 AND result IS NULL)`,
		subject.SubmissionID, subject.TrialID)
}
