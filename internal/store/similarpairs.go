package store

import (
	"context"
	"slices"
	"time"

	"quarry/internal/similarity"
)

// SimilarSide is a submission that is like another.
type SimilarSide struct {
	SubmissionID int64
	Contest      string
	ContestTitle string
	ClassTitle   string // or ""
	User         string // a team's name, or a username
	Name         string // "" for a team
	Sender       string
	Language     string
	LanguageName string
	Verdict      string // or "pending"
	At           time.Time
}

// SimilarPair is two submissions, of which A was sent first.
type SimilarPair struct {
	Problem string
	A, B    SimilarSide
	Score   float64
	Group   int // or 0
}

// SimilarGroup is three or more participants whom pairs link.
type SimilarGroup struct {
	Number  int
	Problem string
	Score   float64       // of its most alike pair
	Members []SimilarSide // each with their earliest submission in it, in the order of those
}

// similarSide is a SimilarSide as JSON, for the submission whose ID is an expression.
func similarSide(id string) string {
	return `(
		SELECT json_build_object(
			'SubmissionID', s.id, 'Contest', c.slug, 'ContestTitle', c.title,
			'ClassTitle', (SELECT title FROM classes WHERE id = c.class_id),
			'User', coalesce(pt.team_name, u.username), 'Sender', u.username,
			'Name', CASE WHEN pt.team_name IS NULL THEN u.name ELSE '' END,
			'Language', s.language, 'LanguageName', l.name,
			'Verdict', coalesce(s.verdict, 'pending'), 'At', s.created_at)
		FROM submissions s
		JOIN contests c ON c.id = s.contest_id
		JOIN participants pt ON pt.id = s.participant_id
		JOIN users u ON u.id = s.user_id
		JOIN languages l ON l.id = s.language
		WHERE s.id = ` + id + `)`
}

// pairsOfRun has those of the run $1, of the problem $2 unless that is "". It leaves out two who have since been
// made one team.
const pairsOfRun = `
	SELECT sp.*, p.slug AS problem, sa.participant_id AS a_participant, sb.participant_id AS b_participant
	FROM similar_pairs sp
	JOIN submissions sa ON sa.id = sp.a
	JOIN submissions sb ON sb.id = sp.b
	JOIN problems p ON p.id = sa.problem_id
	WHERE sp.run_id = $1 AND $2 IN ('', p.slug) AND sa.participant_id <> sb.participant_id`

var similarPairColumns = `pair.problem, pair.score, pair.group_number AS "group", ` +
	similarSide("pair.a") + ` AS a, ` + similarSide("pair.b") + ` AS b`

// PairFilter lets through all that its set fields allow.
type PairFilter struct {
	Problem string
	Group   int
}

// SimilarPairs lists some of a run's, the most alike first.
func (s *Store) SimilarPairs(ctx context.Context, runID int64, f PairFilter, offset, limit int) ([]SimilarPair, error) {
	return all[SimilarPair](ctx, s.pool, `
		SELECT `+similarPairColumns+` FROM (
			`+pairsOfRun+` AND $3::bigint IN (0, sp.group_number) ORDER BY sp.position OFFSET $4 LIMIT $5
		) AS pair ORDER BY pair.position`, runID, f.Problem, f.Group, offset, limit)
}

// SimilarPair finds that of two submissions, in either order.
func (s *Store) SimilarPair(ctx context.Context, runID, a, b int64) (SimilarPair, []similarity.Match, error) {
	type pairRow struct {
		SimilarPair
		Matches []int
	}
	row, err := one[pairRow](ctx, s.pool, `
		SELECT `+similarPairColumns+`, pair.matches FROM (`+pairsOfRun+` AND sp.a = $3 AND sp.b = $4) AS pair`,
		runID, "", min(a, b), max(a, b))
	var matches []similarity.Match
	for m := range slices.Chunk(row.Matches, 4) {
		matches = append(matches, similarity.Match{
			A: similarity.Extent{From: m[0], To: m[1]},
			B: similarity.Extent{From: m[2], To: m[3]},
		})
	}
	return row.SimilarPair, matches, err
}

// SimilarGroups lists some of a run's, by their most alike pairs.
func (s *Store) SimilarGroups(
	ctx context.Context, runID int64, f PairFilter, offset, limit int,
) ([]SimilarGroup, error) {
	return all[SimilarGroup](ctx, s.pool, `
		WITH members AS (
			SELECT group_number, problem, max(score) AS score, min(side.submission) AS submission
			FROM (`+pairsOfRun+` AND sp.group_number > 0 AND $3::bigint IN (0, sp.group_number)) AS pair,
				LATERAL (VALUES (a_participant, a), (b_participant, b)) AS side (participant, submission)
			GROUP BY group_number, problem, side.participant
		), groups AS (
			SELECT group_number AS number, problem, max(score) AS score, array_agg(submission) AS submissions
			FROM members GROUP BY group_number, problem HAVING count(*) >= $4
			ORDER BY group_number OFFSET $5 LIMIT $6
		)
		SELECT number, problem, score,
			(SELECT json_agg(`+similarSide("sent")+` ORDER BY sent) FROM unnest(submissions) AS sent) AS members
		FROM groups ORDER BY number`, runID, f.Problem, f.Group, similarity.SmallestGroup, offset, limit)
}
