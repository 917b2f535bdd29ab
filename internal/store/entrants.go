package store

import (
	"context"
	"errors"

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

// ErrHasSubmitted refuses to remove a participant.
var ErrHasSubmitted = errors.New("the participant has submissions")

// RemoveParticipant takes one out of its contest, unless it has submitted or that is finalised.
func (s *Store) RemoveParticipant(ctx context.Context, contestID, id int64) error {
	err := s.changeContests(ctx, func(tx pgx.Tx) error {
		// A submission takes the participant's row before the contest's, and so must we.
		err := exec(ctx, tx, `
			WITH members AS (DELETE FROM participant_members WHERE participant_id = $1)
			DELETE FROM participants WHERE id = $1`, id)
		if err != nil {
			return err
		}
		finalised, err := value[bool](ctx, tx, `
			UPDATE contests SET `+raiseRulesRevision+` WHERE id = $1 RETURNING finalised`, contestID)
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
	})
	if hasCode(err, brokenReference) {
		return ErrHasSubmitted
	}
	return err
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

// copyParticipants enters some participants in another contest, with their members, names, schools and seats. It
// returns ErrExists if a member is in that already.
func copyParticipants(ctx context.Context, tx pgx.Tx, ids []int64, contestID int64) error {
	added, err := column[int64](ctx, tx, `
		WITH copied AS MATERIALIZED (
			SELECT *, nextval('participants_id_seq') AS new_id FROM participants WHERE id = ANY ($1)
		), members AS (
			INSERT INTO participant_members (participant_id, contest_id, user_id)
			SELECT new_id, $2, m.user_id FROM copied JOIN participant_members m ON m.participant_id = copied.id
		)
		INSERT INTO participants (id, contest_id, official, team_name, school, seat)
		SELECT new_id, $2, official, team_name, school, seat FROM copied RETURNING id`, ids, contestID)
	if err != nil || len(added) == 0 {
		return translate(err)
	}
	if err := unrankStaff(ctx, tx, staffScope{contests: []int64{contestID}, participants: added}); err != nil {
		return err
	}
	return exec(ctx, tx, markParticipantsChanged, added)
}
