package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// Limits on a class.
const (
	MaxClassMembers  = 5000
	MaxClassContests = 200
)

// These refuse a change to a class.
var (
	ErrClassFull        = errors.New("the class has too many members")
	ErrTooManyInClass   = errors.New("the class has too many contests")
	ErrLastClassTeacher = errors.New("the class would have no teacher")
)

// ClassMember is an account, with its role in a class.
type ClassMember struct {
	Account
	ClassRole      access.ClassRole
	HasOtherPowers bool
}

// Facts say who may reset their password.
func (m ClassMember) Facts() access.AccountFacts {
	return access.AccountFacts{Role: m.Role, CreatorID: m.CreatorID, HasOtherPowers: m.HasOtherPowers}
}

// hasOtherPowers is access.AccountFacts.HasOtherPowers, of a user u.
const hasOtherPowers = `(
	EXISTS (SELECT FROM problem_staff WHERE user_id = u.id)
	OR EXISTS (SELECT FROM contest_staff WHERE user_id = u.id)
	OR EXISTS (
		SELECT FROM class_members own WHERE own.user_id = u.id AND own.role <> 'student' AND NOT EXISTS (
			SELECT FROM class_members WHERE user_id = u.creator_id AND class_id = own.class_id AND role = 'teacher')))`

// AccountFacts reads a user's.
func (s *Store) AccountFacts(ctx context.Context, userID int64) (access.AccountFacts, error) {
	return one[access.AccountFacts](ctx, s.pool, `
		SELECT role, coalesce(creator_id, 0) AS creator_id, `+hasOtherPowers+` AS has_other_powers
		FROM users u WHERE id = $1`, userID)
}

// ClassMembers lists all of a class's: its teachers, its assistants, and then its students by number and username.
func (s *Store) ClassMembers(ctx context.Context, classID int64) ([]ClassMember, error) {
	return all[ClassMember](ctx, s.pool, `
		SELECT `+accountColumns+`, m.role AS class_role, `+hasOtherPowers+` AS has_other_powers
		FROM class_members m JOIN users u ON u.id = m.user_id WHERE m.class_id = $1
		ORDER BY m.role <> 'teacher', m.role, u.student_number = '', u.student_number COLLATE "C", u.username_key`,
		classID)
}

// AddStudents leaves those who are in the class already in the roles that they have.
func (s *Store) AddStudents(ctx context.Context, classID int64, userIDs []int64) error {
	return s.changeClasses(ctx, func(tx pgx.Tx) error { return addStudents(ctx, tx, classID, userIDs) })
}

// addStudents needs contestsLock. It returns ErrClassFull if they do not all fit.
func addStudents(ctx context.Context, tx pgx.Tx, classID int64, userIDs []int64) error {
	added, err := column[int64](ctx, tx, `
		INSERT INTO class_members (class_id, user_id, role) SELECT $1, unnest($2::bigint[]), 'student'
		ON CONFLICT DO NOTHING RETURNING user_id`, classID, userIDs)
	if err != nil || len(added) == 0 {
		return err
	}
	if err := checkClassSize(ctx, tx, classID); err != nil {
		return err
	}
	return enterStudents(ctx, tx, classID, added)
}

func checkClassSize(ctx context.Context, tx pgx.Tx, classID int64) error {
	members, err := value[int](ctx, tx, `SELECT count(*) FROM class_members WHERE class_id = $1`, classID)
	if err != nil {
		return err
	}
	if members > MaxClassMembers {
		return ErrClassFull
	}
	return nil
}

// SetClassRole gives a user a role in a class, or with "" takes them out of it. It returns the role that they had.
func (s *Store) SetClassRole(
	ctx context.Context, classID, userID int64, role access.ClassRole,
) (before access.ClassRole, err error) {
	err = s.changeClasses(ctx, func(tx pgx.Tx) error {
		before, err = value[access.ClassRole](ctx, tx, `
			SELECT coalesce((SELECT role FROM class_members WHERE class_id = $1 AND user_id = $2), '')`,
			classID, userID)
		if err != nil || before == role {
			return err
		}
		if before == access.ClassTeacher {
			if err := checkHasTeacherBesides(ctx, tx, classID, userID); err != nil {
				return err
			}
		}
		if err := writeClassRole(ctx, tx, classID, userID, role); err != nil {
			return err
		}
		if before != "" || role != access.Student {
			if err := raiseRulesInClass(ctx, tx, classID); err != nil {
				return err
			}
		}
		if role == access.Student {
			return enterStudents(ctx, tx, classID, []int64{userID})
		}
		if before == access.Student || role == "" {
			return setEntriesAside(ctx, tx, classID, userID)
		}
		return nil
	})
	return before, err
}

// raiseRulesInClass has the open pages of its contests read their reader's role again. It takes the contests' rows in
// the order of their IDs, as a change to an account that is in several of them does.
func raiseRulesInClass(ctx context.Context, tx pgx.Tx, classID int64) error {
	return exec(ctx, tx, `
		UPDATE contests SET `+raiseRulesRevision+`
		WHERE id IN (SELECT id FROM contests WHERE class_id = $1 ORDER BY id FOR NO KEY UPDATE)`, classID)
}

func writeClassRole(ctx context.Context, tx pgx.Tx, classID, userID int64, role access.ClassRole) error {
	if role == "" {
		return exec(ctx, tx, `DELETE FROM class_members WHERE class_id = $1 AND user_id = $2`, classID, userID)
	}
	err := exec(ctx, tx, `
		INSERT INTO class_members (class_id, user_id, role) VALUES ($1, $2, $3)
		ON CONFLICT (user_id, class_id) DO UPDATE SET role = excluded.role`, classID, userID, role)
	if err != nil {
		return err
	}
	return checkClassSize(ctx, tx, classID)
}

func checkHasTeacherBesides(ctx context.Context, tx pgx.Tx, classID, userID int64) error {
	hasOther, err := value[bool](ctx, tx, `
		SELECT EXISTS (SELECT FROM class_members WHERE class_id = $1 AND role = 'teacher' AND user_id <> $2)`,
		classID, userID)
	if err != nil {
		return err
	}
	if !hasOther {
		return ErrLastClassTeacher
	}
	return nil
}

// entriesInClass lists the participants pt that the users $2 have in the contests of the class $1.
const entriesInClass = `
	SELECT pt.id FROM contests c
	JOIN participant_members m ON m.contest_id = c.id AND m.user_id = ANY ($2)
	JOIN participants pt ON pt.id = m.participant_id
	WHERE c.class_id = $1 `

// enterStudents enters them in all of a class's contests, and gives back the entries that they had when they left it.
func enterStudents(ctx context.Context, tx pgx.Tx, classID int64, userIDs []int64) error {
	contestIDs, err := column[int64](ctx, tx, `SELECT id FROM contests WHERE class_id = $1 ORDER BY id`, classID)
	if err != nil {
		return err
	}
	for _, contestID := range contestIDs {
		if err := enter(ctx, tx, contestID, userIDs); err != nil {
			return err
		}
	}
	setAside, err := column[int64](ctx, tx, entriesInClass+`AND pt.place = $3`, classID, userIDs, contest.LeftClass)
	if err != nil {
		return err
	}
	return setPlaces(ctx, tx, setAside, "")
}

// setEntriesAside takes someone off a class's scoreboards, and keeps their work. One who was disqualified stays so.
func setEntriesAside(ctx context.Context, tx pgx.Tx, classID, userID int64) error {
	entries, err := column[int64](ctx, tx, entriesInClass+`AND NOT pt.disqualified`, classID, []int64{userID})
	if err != nil {
		return err
	}
	return setPlaces(ctx, tx, entries, contest.LeftClass)
}

// enterClass follows the making of a contest for a class, and needs contestsLock.
func enterClass(ctx context.Context, tx pgx.Tx, contestID, classID int64) error {
	contests, err := value[int](ctx, tx, `SELECT count(*) FROM contests WHERE class_id = $1`, classID)
	if err != nil {
		return err
	}
	if contests > MaxClassContests {
		return ErrTooManyInClass
	}
	students, err := column[int64](ctx, tx, `
		SELECT user_id FROM class_members WHERE class_id = $1 AND role = 'student' ORDER BY user_id`, classID)
	if err != nil {
		return err
	}
	return enter(ctx, tx, contestID, students)
}
