package store

import (
	"cmp"
	"context"
	"slices"
)

// selectOwnSubmissions takes a user, a problem, a contest or 0, and a limit. Written as a range, the user stays part
// of the order, which only an index by user gives. Each OFFSET leaves Postgres no plan but to look the submissions up.
const selectOwnSubmissions = `
	SELECT listed.* FROM unnest(
		ARRAY (
			SELECT id FROM submissions
			WHERE problem_id = $2 AND user_id BETWEEN $1 AND $1 AND ($3 = 0 OR contest_id = $3)
			ORDER BY user_id DESC, id DESC LIMIT $4
		) || (
			SELECT (array_agg(s.id ORDER BY s.id DESC))[:$4]
			FROM participant_members m
			JOIN participants pt ON pt.id = m.participant_id AND pt.team_name IS NOT NULL,
			LATERAL (SELECT id, user_id, problem_id FROM submissions WHERE participant_id = pt.id OFFSET 0) AS s
			WHERE m.user_id = $1 AND ($3 = 0 OR m.contest_id = $3) AND s.problem_id = $2 AND s.user_id <> $1
		)
	) AS wanted (id),
	LATERAL (SELECT ` + listedSubmissionColumns + fromSubmissions + `WHERE s.id = wanted.id OFFSET 0) AS listed`

// OwnSubmissions lists the latest to a problem by a user and their teams, as Submissions would: in a contest, or with
// 0 anywhere.
func (s *Store) OwnSubmissions(
	ctx context.Context, userID, problemID, contestID int64, limit int,
) ([]Submission, error) {
	rows, err := s.shared.own.all(ctx, userID, problemID, contestID, limit)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b *askedSubmission) int { return cmp.Compare(b.ID, a.ID) })
	return convertAll(rows[:min(len(rows), limit)], (*askedSubmission).load), nil
}
