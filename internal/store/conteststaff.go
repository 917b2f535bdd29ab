package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/site/access"
)

// ContestStaffMember is someone with a role in a contest.
type ContestStaffMember struct {
	Username  string
	Name      string
	Role      access.ContestRole
	IsEntrant bool
}

// ContestStaff lists a contest's, the organisers first.
func (s *Store) ContestStaff(ctx context.Context, contestID int64) ([]ContestStaffMember, error) {
	return all[ContestStaffMember](ctx, s.pool, `
		SELECT u.username, u.name, s.role,
			EXISTS (SELECT FROM participant_members WHERE user_id = u.id AND contest_id = $1) AS is_entrant
		FROM contest_roles s JOIN users u ON u.id = s.user_id
		WHERE s.contest_id = $1 ORDER BY s.role <> 'organiser', s.role, u.username_key`, contestID)
}

// These refuse a change to a contest's staff, or to their entries.
var (
	ErrTooManyStaff = errors.New("the contest has too many staff")
	ErrFinalised    = errors.New("the contest is finalised")
	ErrIsStaff      = errors.New("the participant is of the contest's staff")
)

// SetContestStaff gives someone a role, which makes their participant unofficial. It returns ErrFinalised if it is
// too late for that.
func (s *Store) SetContestStaff(
	ctx context.Context, contestID, userID int64, role access.ContestRole, maxStaff int,
) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		finalised, err := raiseRules(ctx, tx, contestID)
		if err != nil {
			return err
		}
		others, err := value[int](ctx, tx, `
			WITH given AS (
				INSERT INTO contest_staff (contest_id, user_id, role) VALUES ($1, $2, $3)
				ON CONFLICT (user_id, contest_id) DO UPDATE SET role = excluded.role
			)
			SELECT count(*) FROM contest_staff WHERE contest_id = $1 AND user_id <> $2`, contestID, userID, role)
		if err != nil {
			return err
		}
		if others >= maxStaff {
			return ErrTooManyStaff
		}
		ranked, err := officialContestStaff(ctx, tx, []int64{contestID})
		if err != nil {
			return err
		}
		if finalised && len(ranked) > 0 {
			return ErrFinalised
		}
		return changeParticipants(ctx, tx, ranked, ParticipantChange{Official: new(false)})
	})
}

// addOrganiser is for whoever has just made a contest. It passes over the ID 0, and a class's contest.
func addOrganiser(ctx context.Context, tx pgx.Tx, contestID, userID int64) error {
	return exec(ctx, tx, `
		INSERT INTO contest_staff (contest_id, user_id, role)
		SELECT id, $2, 'organiser' FROM contests WHERE id = $1 AND class_id IS NULL AND $2::bigint <> 0
		ON CONFLICT DO NOTHING`, contestID, userID)
}

// RemoveContestStaff takes someone's role away, if they have one. They stay unofficial.
func (s *Store) RemoveContestStaff(ctx context.Context, contestID, userID int64) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if _, err := raiseRules(ctx, tx, contestID); err != nil {
			return err
		}
		return exec(ctx, tx, `DELETE FROM contest_staff WHERE contest_id = $1 AND user_id = $2`, contestID, userID)
	})
}

// raiseRules has a contest's open pages drawn again, and holds its row until the transaction ends.
func raiseRules(ctx context.Context, tx pgx.Tx, contestID int64) (finalised bool, err error) {
	return value[bool](ctx, tx, `UPDATE contests SET `+raiseRulesRevision+` WHERE id = $1 RETURNING finalised`,
		contestID)
}

// officialContestStaff lists the official participants of some contests that have a member with a role there.
func officialContestStaff(ctx context.Context, tx pgx.Tx, contestIDs []int64) ([]int64, error) {
	return column[int64](ctx, tx, `
		SELECT DISTINCT pt.id FROM contest_roles staff
		JOIN participant_members m USING (contest_id, user_id)
		JOIN participants pt ON pt.id = m.participant_id
		WHERE staff.contest_id = ANY ($1) AND pt.official`, contestIDs)
}

// withStaff lists those of the participants $1 that have a member with a role in their contest.
const withStaff = `
	SELECT participant_id FROM participant_members JOIN contest_roles USING (contest_id, user_id)
	WHERE participant_id = ANY ($1)`

func checkHasNoStaff(ctx context.Context, tx pgx.Tx, participantIDs []int64) error {
	hasStaff, err := value[bool](ctx, tx, `SELECT EXISTS (`+withStaff+`)`, participantIDs)
	if err != nil {
		return err
	}
	if hasStaff {
		return ErrIsStaff
	}
	return nil
}

// StaffedContests lists the newest of those in which a reader has a role, and that are neither finalised nor a
// class's.
func (s *Store) StaffedContests(ctx context.Context, readerID int64, limit int) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`
		WHERE c.id IN (SELECT contest_id FROM contest_staff WHERE user_id = $1) AND NOT c.finalised
		ORDER BY c.id DESC LIMIT $2`, readerID, limit)
}

// StaffedContestsWith lists those in which a reader has a role and that use a problem, the latest to end first.
func (s *Store) StaffedContestsWith(ctx context.Context, readerID, problemID int64) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`
		WHERE c.id IN (
			SELECT contest_id FROM contest_roles JOIN contest_problems USING (contest_id)
			WHERE user_id = $1 AND problem_id = $2
		)
		ORDER BY c.ends_at DESC`, readerID, problemID)
}

// IsOrganiserOrJudge reports whether a user has been made either in any contest.
func (s *Store) IsOrganiserOrJudge(ctx context.Context, userID int64) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT EXISTS (SELECT FROM contest_roles WHERE user_id = $1 AND role <> 'runner')`,
		userID)
}
