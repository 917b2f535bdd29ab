package store

import (
	"context"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// comparedResults has a row for each submission s that a rejudge j has judged, even if it has done so twice.
// r is its last result. old is the one that counted before its first, or while j is held the one that counts now.
const comparedResults = `
	LATERAL (
		SELECT submission_id, (array_agg(id ORDER BY job_id DESC))[1] AS last_id,
			(array_agg(replaces_id ORDER BY id))[1] AS replaced_id
		FROM results WHERE rejudge_id = j.id GROUP BY submission_id
	) AS judged
	JOIN submissions s ON s.id = judged.submission_id
	JOIN results r ON r.id = judged.last_id
	LEFT JOIN results old ON old.id = CASE WHEN j.state = 'held' THEN s.result_id ELSE judged.replaced_id END`

// These are about a row of comparedResults.
const (
	// changesResult needs no test of a contest's points. They follow from the stars and from a weight, which is
	// either the contest's own and stays, or else the version's and shows in the points of practice.
	changesResult = `(NOT ` + isOvertaken + ` AND (
		(r.verdict, r.score, r.rating, r.points) IS DISTINCT FROM (old.verdict, old.score, old.rating, old.points)
		OR r.groups IS DISTINCT FROM old.groups AND ` + changesGroups + `))`
	// isOvertaken is true if r will never count. Had old been judged on another version, it would be judged again.
	isOvertaken = `coalesce(old.job_id > r.job_id AND old.version_id = r.version_id, false)`
	// changesGroups matters even if the total is the same, since a contest may sum each group's best score.
	changesGroups = `(
		ARRAY (SELECT g - '{verdict,max_score}'::text[] FROM jsonb_path_query(r.groups, ` + scoringGroups + `) g) <>
		ARRAY (SELECT g - '{verdict,max_score}'::text[] FROM jsonb_path_query(old.groups, ` + scoringGroups + `) g))`
	scoringGroups = `'$[*] ? (@.score != 0)'`
)

// Outcome is a result in brief. Its verdict is "" if there was none.
type Outcome struct {
	Verdict        result.Verdict
	Score          unit.Score
	Groups         []result.GroupResult
	Rating         int
	PracticePoints int
	// ContestPoints is nil unless the submission is to a contest in which stars earn points.
	ContestPoints *int
}

// Change is a submission to which a rejudge gave another result, or a judge error.
type Change struct {
	SubmissionID int64
	User         string
	Problem      string
	Contest      string       // its slug, or ""
	Old          Outcome      `db:"-"`
	New          Outcome      `db:"-"`
	Error        i18n.Message // the cause, if New is a judge error
}

type changeRow struct {
	Change
	OldColumns outcomeColumns
	NewColumns outcomeColumns
	Format     contest.Format
	Base       int
}

// outcomeColumns is read from JSON, whose keys are the names of its fields.
type outcomeColumns struct {
	Verdict result.Verdict
	Score   unit.Score
	Groups  []storedGroup
	Rating  int
	Points  int
	Weight  int // the contest's for the problem, or else the version's
}

// selectOutcome gives the outcomeColumns of the result of a name, in the contest whose problem is cp.
func selectOutcome(name string) string {
	return `coalesce((
		SELECT jsonb_build_object(
			'Verdict', o.verdict, 'Score', o.score / 1e6, 'Groups', o.groups, 'Rating', o.rating, 'Points', o.points,
			'Weight', coalesce(cp.weight, v.weight))
		FROM results o JOIN problem_versions v ON v.id = o.version_id WHERE o.id = ` + name + `.id), '{}')`
}

func (row changeRow) load() Change {
	row.Old = row.loadOutcome(row.OldColumns)
	row.New = row.loadOutcome(row.NewColumns)
	return row.Change
}

func (row changeRow) loadOutcome(columns outcomeColumns) Outcome {
	outcome := Outcome{
		Verdict:        columns.Verdict,
		Score:          columns.Score,
		Groups:         convertAll(columns.Groups, storedGroup.load),
		Rating:         columns.Rating,
		PracticePoints: columns.Points,
	}
	if row.Contest != "" && row.Format.Traits().Stars {
		outcome.ContestPoints = new(row.Format.StarPoints(columns.Weight, row.Base, columns.Rating))
	}
	return outcome
}

// Changes lists a rejudge's, for submissions with IDs below before, newest first.
func (s *Store) Changes(ctx context.Context, id, before int64, limit int) ([]Change, error) {
	rows, err := all[changeRow](ctx, s.pool, `
		SELECT s.id AS submission_id, u.username AS "user", p.slug AS problem,
			coalesce(c.slug, '') AS contest, coalesce(c.format, '') AS format, coalesce(c.base, 0) AS base,
			`+selectOutcome("old")+` AS old_columns, `+selectOutcome("r")+` AS new_columns,
			coalesce(r.report -> 'error', '""') AS error
		FROM rejudges j
		CROSS JOIN `+comparedResults+`
		JOIN users u ON u.id = s.user_id
		JOIN problems p ON p.id = s.problem_id
		LEFT JOIN contests c ON c.id = s.contest_id
		LEFT JOIN contest_problems cp ON cp.contest_id = c.id AND cp.problem_id = p.id
		WHERE j.id = $1 AND judged.submission_id < $2 AND (`+changesResult+` OR r.verdict = 'judge_error')
		ORDER BY judged.submission_id DESC LIMIT $3`,
		id, before, limit)
	if err != nil {
		return nil, err
	}
	return convertAll(rows, changeRow.load), nil
}
