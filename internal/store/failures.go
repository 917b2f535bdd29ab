package store

import (
	"context"

	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
)

// Failures says how many of some submissions failed on one thing.
type Failures struct {
	Count   int
	Example int64 // the ID of the latest of them
}

// FailedTest is a test of a problem.
type FailedTest struct {
	Failures
	Name    string
	Sample  bool
	Number  int            // among all of the problem's tests, from 1
	Verdict result.Verdict // the commonest
}

// FailedTests lists those that fail the most of some submissions to one problem, the worst first.
func (s *Store) FailedTests(ctx context.Context, submissionIDs []int64, limit int) ([]FailedTest, error) {
	return all[FailedTest](ctx, s.pool, `
		WITH failed AS (
			SELECT test ->> 'name' AS name, bool_or(test @> '{"sample": true}') AS sample,
				count(DISTINCT s.id) AS count, max(s.id) AS example, max(r.version_id) AS version_id,
				mode() WITHIN GROUP (ORDER BY test ->> 'verdict') AS verdict
			FROM submissions s JOIN results r ON r.id = s.result_id,
				jsonb_path_query(r.report, '$.tests[*] ? (exists(@.name) && @.verdict != "accepted")') AS test
			WHERE s.id = ANY ($1) GROUP BY 1
		),
		numbered AS MATERIALIZED (
			SELECT v.id AS version_id, test.name #>> '{}' AS name, test.number
			FROM problem_versions v,
				jsonb_path_query(v.problem, '$.tests[*].name') WITH ORDINALITY AS test (name, number)
			WHERE v.id IN (SELECT version_id FROM failed)
		)
		SELECT name, sample, count, example, verdict, coalesce(number, 0) AS number
		FROM failed LEFT JOIN numbered USING (version_id, name)
		ORDER BY count DESC, number, example LIMIT $2`, submissionIDs, limit)
}

// FailedInput is an input of a puzzle.
type FailedInput struct {
	Failures
	Row  puzzle.Row
	Spec *puzzle.Spec
}

// FailedInputs is FailedTests for a puzzle. Of equal ones, the shortest is first.
func (s *Store) FailedInputs(ctx context.Context, submissionIDs []int64, limit int) ([]FailedInput, error) {
	return all[FailedInput](ctx, s.pool, `
		WITH failed AS (
			SELECT r.version_id, count(DISTINCT s.id) AS count, max(s.id) AS example,
				jsonb_build_object('args', tried -> 'args', 'expected', tried -> 'expected', 'cut', tried -> 'cut')
					AS row
			FROM submissions s JOIN results r ON r.id = s.result_id,
				jsonb_path_query(r.report, '$.cases[*] ? (@.match == false)') AS tried
			WHERE s.id = ANY ($1) GROUP BY 1, 4
		)
		SELECT count, example, "row",
			(SELECT (facts -> 'puzzle') - 'examples' FROM problem_versions WHERE id = version_id) AS spec
		FROM failed ORDER BY count DESC, length("row"::text), "row"::text LIMIT $2`, submissionIDs, limit)
}
