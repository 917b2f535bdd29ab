package store

import (
	"context"

	"quarry/internal/contest"
	"quarry/internal/result"
)

// These say in SQL what access.DisclosureOf does of a sealed contest, since lists are filtered and counted by it.
const (
	sealedContests = `SELECT FROM contests c WHERE c.format = '` + string(contest.OI) + `'`
	isNotOver      = `now() < c.ends_at + c.overtime_minutes * interval '1 minute'`

	// isSealedBest is true of a row b of bests while its user may not know of it.
	isSealedBest = `(b.contest_id IS NOT NULL AND EXISTS (` + sealedContests + ` AND c.id = b.contest_id AND (
		` + isNotOver + ` OR EXISTS (
			SELECT FROM participants run WHERE run.virtual_user_id = b.user_id AND run.contest_id = c.id
				AND run.own_start <= b.submitted_at AND now() < run.own_end))))`
	// isSealedSubmission is true of a submission s while its author may not know its result.
	isSealedSubmission = `(s.contest_id IS NOT NULL AND EXISTS (` + sealedContests + ` AND c.id = s.contest_id AND (
		` + isNotOver + ` OR EXISTS (
			SELECT FROM participants run WHERE run.id = s.participant_id AND now() < run.own_end))))`
	// shownVerdict is that of a submission s as it is shown to @reader, who is no admin. It is NULL while pending.
	shownVerdict = `CASE
		WHEN s.verdict = 'compile_error' OR NOT ` + isSealedSubmission + ` THEN s.verdict
		WHEN EXISTS (
			SELECT FROM contest_roles WHERE user_id = @reader AND contest_id = s.contest_id AND role <> 'runner'
		) THEN s.verdict
		WHEN s.compiled OR s.verdict IS NOT NULL THEN '` + string(result.Withheld) + `'
	END`
)

// NoteCompiled records that a submission has compiled, and is being run.
func (s *Store) NoteCompiled(ctx context.Context, submissionID int64) error {
	return exec(ctx, s.pool, `UPDATE submissions SET compiled = true WHERE id = $1`, submissionID)
}
