package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// FromTheStart is the revision before a contest's first, since which every participant has changed.
const FromTheStart = -1

// BoardChanges calls take for each participant who has changed since a revision, with all their attempts,
// as they stood at the revision that it returns. take must not keep the attempts.
func (s *Store) BoardChanges(
	ctx context.Context, contestID, since int64, take func(contest.Participant, []contest.Attempt),
) (revision int64, err error) {
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, s.pool, snapshot, func(tx pgx.Tx) error {
		var changed []contest.Participant
		batch := &pgx.Batch{}
		// Planning the list of participants would take longer than reading it.
		batch.Queue(`SELECT revision FROM contests, set_config('plan_cache_mode', 'force_generic_plan', true)
			WHERE id = $1`, contestID).QueryRow(func(row pgx.Row) error { return translate(row.Scan(&revision)) })
		batch.Queue(selectParticipants+`AND pt.revision > $2`, contestID, since).Query(collectInto(&changed))
		// For their attempts, a plan made for one row is the worst there is for all, and the other way round.
		batch.Queue(`SELECT set_config('plan_cache_mode', 'force_custom_plan', true),
			set_config('enable_seqscan', $1::boolean::text, true)`, since == FromTheStart)
		if err := tx.SendBatch(ctx, batch).Close(); err != nil || len(changed) == 0 {
			return err
		}
		slices.SortFunc(changed, func(a, b contest.Participant) int { return cmp.Compare(a.ID, b.ID) })
		return readAttempts(ctx, tx, changed, nil, take)
	})
	return revision, err
}

// ParticipantAttempts calls take with one participant and all their attempts, unless they are gone.
func (s *Store) ParticipantAttempts(
	ctx context.Context, contestID, participantID int64, take func(contest.Participant, []contest.Attempt),
) error {
	found, err := all[contest.Participant](ctx, s.pool, selectParticipants+`AND pt.id = $2`, contestID, participantID)
	if err != nil || len(found) == 0 {
		return err
	}
	return readAttempts(ctx, s.pool, found, nil, take)
}

// readAttempts takes participants in the order of their IDs, and has only one's attempts in memory at a time.
// Groups take the longest to read, and those in the contests withoutGroups are left out.
func readAttempts(
	ctx context.Context, q querier, participants []contest.Participant, withoutGroups []int64,
	take func(contest.Participant, []contest.Attempt),
) error {
	ids := convertAll(participants, func(p contest.Participant) int64 { return p.ID })
	rows, _ := q.Query(ctx, `
		SELECT s.participant_id, s.id, s.problem_id, s.created_at, s.after_end,
			coalesce(r.verdict, ''), coalesce(r.rating, 0), coalesce(r.score, 0),
			CASE WHEN s.contest_id = ANY ($2) THEN NULL ELSE r.groups END, coalesce(r.version_id, 0)
		FROM submissions s LEFT JOIN results r ON r.id = s.result_id
		WHERE s.participant_id = ANY ($1)
		ORDER BY s.participant_id`, ids, withoutGroups)

	var attempts []contest.Attempt // of the first of the participants
	finishParticipant := func() {
		take(participants[0], attempts)
		participants = participants[1:]
		attempts = attempts[:0]
	}
	// A million rows may pass, so they are scanned into plain types, which pgx reads without reflection.
	var (
		participantID, score int64
		verdict              string
		groups               []storedGroup
		attempt              contest.Attempt
	)
	columns := []any{
		&participantID, &attempt.ID, &attempt.Problem, &attempt.At, &attempt.AfterEnd,
		&verdict, &attempt.Stars, &score, &groups, &attempt.Version,
	}
	_, err := pgx.ForEachRow(rows, columns, func() error {
		for participants[0].ID != participantID {
			finishParticipant()
		}
		attempt.Verdict = result.Verdict(verdict)
		attempt.Score = unit.Score(score)
		attempt.Groups = convertAll(groups, storedGroup.load)
		attempts = append(attempts, attempt)
		return nil
	})
	if err != nil {
		return err
	}
	for len(participants) > 0 {
		finishParticipant()
	}
	return nil
}

// ContestSource is a submission for a plagiarism checker.
type ContestSource struct {
	ID            int64
	Problem       string
	Username      string
	Team          string // its name, or ""
	ParticipantID int64
	Language      string
	Extension     string
	Verdict       string // or "pending"
	At            time.Time
	Source        []byte
}

// sourceBytesPerPage ends a page of sources early, since answer files can be large.
const sourceBytesPerPage = 16 << 20

// ContestSources lists those with IDs above after, oldest first. It has no upsolves or virtual runs.
func (s *Store) ContestSources(ctx context.Context, contestID, after int64, limit int) ([]ContestSource, error) {
	return all[ContestSource](ctx, s.pool, `
		WITH page AS (
			SELECT id, sum(octet_length(source)) OVER (ORDER BY id) - octet_length(source) AS bytes_before
			FROM submissions WHERE contest_id = $1 AND NOT after_end AND id > $2 ORDER BY id LIMIT $3
		)
		SELECT s.id, p.slug AS problem, u.username, s.language, l.extension,
			coalesce(pt.team_name, '') AS team, s.participant_id,
			coalesce(s.verdict, 'pending') AS verdict, s.created_at AS at, s.source
		FROM page
		JOIN submissions s USING (id)
		JOIN problems p ON p.id = s.problem_id
		JOIN users u ON u.id = s.user_id
		JOIN participants pt ON pt.id = s.participant_id
		JOIN languages l ON l.id = s.language
		WHERE page.bytes_before < $4
		ORDER BY s.id`,
		contestID, after, limit, sourceBytesPerPage)
}
