package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/problem/puzzle"
)

// SeenRows lists the rows of a puzzle's version that a user's latest tries and probes showed them,
// newest first and with repeats. It has the tries of a team too, unless its ID is 0.
func (s *Store) SeenRows(ctx context.Context, userID, teamID, problemID, versionID int64) ([]puzzle.Row, error) {
	return column[puzzle.Row](ctx, s.pool, `
		SELECT seen FROM (
			SELECT created_at, place, seen
			FROM (
				SELECT s.created_at, r.report -> 'cases' AS cases
				FROM submissions s JOIN results r ON r.id = s.result_id
				WHERE r.version_id = $3 AND NOT `+isSealedSubmission+` AND s.id = ANY (ARRAY (
					SELECT id FROM submissions WHERE user_id = $1 AND problem_id = $2
					UNION SELECT id FROM submissions WHERE participant_id = $4 AND problem_id = $2))
				ORDER BY s.id DESC LIMIT 50
			) AS tries, jsonb_array_elements(cases) WITH ORDINALITY AS c (seen, place)
			UNION ALL
			SELECT created_at, 0, result -> 'row' FROM trials
			WHERE user_id = $1 AND problem_id = $2 AND version_id = $3 AND result -> 'row' -> 'expected' <> 'null'
		) AS rows ORDER BY created_at DESC, place`,
		userID, problemID, versionID, teamID)
}

// maxSecretFailures are kept per problem version.
const maxSecretFailures = 100

func addSecretFailures(ctx context.Context, tx pgx.Tx, versionID int64, failures []string) error {
	if len(failures) == 0 {
		return nil
	}
	return exec(ctx, tx, `
		INSERT INTO secret_failures SELECT $1, message FROM unnest($2::text[]) AS message
		WHERE (SELECT count(*) FROM secret_failures WHERE version_id = $1) < $3
		ORDER BY message ON CONFLICT DO NOTHING`,
		versionID, failures, maxSecretFailures)
}

// SecretFailures lists the inputs on which a puzzle's secret has failed since it was built.
func (s *Store) SecretFailures(ctx context.Context, versionID int64) ([]string, error) {
	return column[string](ctx, s.pool, `SELECT message FROM secret_failures WHERE version_id = $1 ORDER BY message`,
		versionID)
}
