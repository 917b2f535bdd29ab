package store

import (
	"context"

	"quarry/internal/problem"
)

// ShownHints lists those of a puzzle's version that a user has asked for.
func (s *Store) ShownHints(ctx context.Context, userID, problemID, versionID int64) ([]problem.Hint, error) {
	return column[problem.Hint](ctx, s.pool, `
		SELECT hint
		FROM hints_shown shown, problem_versions v,
			jsonb_array_elements(v.problem -> 'secret' -> 'hints') WITH ORDINALITY AS hints (hint, number)
		WHERE shown.user_id = $1 AND shown.problem_id = $2 AND v.id = $3 AND hints.number <= shown.count
		ORDER BY hints.number`,
		userID, problemID, versionID)
}

// ShowHints notes that a user has asked for the first count of a puzzle's hints. It never takes one back.
func (s *Store) ShowHints(ctx context.Context, userID, problemID int64, count int) error {
	return exec(ctx, s.pool, `
		INSERT INTO hints_shown (user_id, problem_id, count) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, problem_id) DO UPDATE SET count = greatest(hints_shown.count, excluded.count)`,
		userID, problemID, count)
}
