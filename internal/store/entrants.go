package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// EntryTies is what limits the changes that can be made to a participant.
type EntryTies struct {
	ID          int64
	Submissions int
	HasStaff    bool // a member has a role in the contest
}

// EntryTies reads those of some participants.
func (s *Store) EntryTies(ctx context.Context, participants []contest.Participant) ([]EntryTies, error) {
	ids := convertAll(participants, func(p contest.Participant) int64 { return p.ID })
	return all[EntryTies](ctx, s.pool, `
		SELECT pt.id, (SELECT count(*) FROM submissions WHERE participant_id = pt.id) AS submissions,
			pt.id IN (`+withStaff+`) AS has_staff
		FROM unnest($1::bigint[]) AS pt (id)`, ids)
}

// RemoveParticipant takes one out of its contest. It returns ErrHasSubmissions or ErrFinalised if that is too late.
func (s *Store) RemoveParticipant(ctx context.Context, contestID, id int64) error {
	return s.changeEntrants(ctx, contestID, func(tx pgx.Tx) error {
		err := exec(ctx, tx, `
			WITH members AS (DELETE FROM participant_members WHERE participant_id = $1)
			DELETE FROM participants WHERE id = $1`, id)
		if hasCode(err, brokenReference) {
			return ErrHasSubmissions
		}
		if err != nil {
			return err
		}
		return markParticipantRemoved(ctx, tx, contestID)
	})
}

// markParticipantRemoved brings up to date all that a contest's participant bore on.
func markParticipantRemoved(ctx context.Context, tx pgx.Tx, contestID int64) error {
	finalised, err := raiseRules(ctx, tx, contestID)
	if err != nil {
		return err
	}
	if finalised {
		return ErrFinalised
	}
	if err := refreshOvertime(ctx, tx, []int64{contestID}); err != nil {
		return err
	}
	return settlePlaces(ctx, tx, []int64{contestID})
}

// DisabledQualifiers counts those of a finalised contest whose members' accounts have all been disabled since.
func (s *Store) DisabledQualifiers(ctx context.Context, contestID int64) (int, error) {
	return value[int](ctx, s.pool, `
		SELECT count(*) FROM participants pt WHERE contest_id = $1 AND qualified AND NOT EXISTS (
			SELECT FROM participant_members m JOIN users u ON u.id = m.user_id
			WHERE m.participant_id = pt.id AND NOT u.disabled)`, contestID)
}

// CountNumberedEntrants counts those in a contest whose usernames have their student numbers in them.
func (s *Store) CountNumberedEntrants(ctx context.Context, contestID int64) (int, error) {
	return value[int](ctx, s.pool, `
		SELECT count(*) FROM participants pt
		JOIN participant_members m ON m.participant_id = pt.id
		JOIN users u ON u.id = m.user_id
		WHERE pt.contest_id = $1 AND NOT pt.disqualified
			AND u.student_number <> '' AND strpos(lower(u.username), lower(u.student_number)) > 0`, contestID)
}
