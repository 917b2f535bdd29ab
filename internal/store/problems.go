package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/problem"
)

// StaffRole is what someone is to a problem.
type StaffRole string

// The roles. Owners and co-setters change a problem; testers only see it, and are never ranked on it.
const (
	Owner    StaffRole = "owner"
	CoSetter StaffRole = "setter"
	Tester   StaffRole = "tester"
)

// Problem is a problem at one version, and how a reader stands to it.
type Problem struct {
	ID   int64
	Slug string
	// VersionID is 0 if no version is ready.
	VersionID int64
	Version   int
	// Content has no tests or secrets, and in a list only its kind, titles, limits and weight.
	Content   problem.Problem
	Published int // the number of the published version, or 0 for a draft
	Public    bool
	// InContest says that a contest that uses it is running or frozen.
	InContest bool

	Role   StaffRole // the reader's, or ""
	Stars  int       // the reader's best
	GaveUp bool
}

// Open reports whether anyone may read and practise it.
func (p Problem) Open() bool { return p.Published != 0 && p.Public }

// Visibility is draft, private or public.
func (p Problem) Visibility() string {
	if p.Published == 0 {
		return "draft"
	}
	return map[bool]string{false: "private", true: "public"}[p.Public]
}

// unsettled is true of a contest c that is unfinished or frozen.
const unsettled = `(now() < c.ends_at OR coalesce(c.freeze_at < c.ends_at, false) AND NOT c.unfrozen)`

// usedBy is true of a problem p in an unsettled contest c that meets a condition.
func usedBy(condition string) string {
	return `EXISTS (SELECT FROM contest_problems cp JOIN contests c ON c.id = cp.contest_id
		WHERE cp.problem_id = p.id AND NOT c.demo AND ` + unsettled + ` AND ` + condition + `)`
}

// selectProblems takes the reader as $1. The version is the published one, or for a draft the newest
// that is ready, unless $2 is another's ID.
func selectProblems(content string) string {
	return `
		SELECT p.id, p.slug, coalesce(v.id, 0), coalesce(v.number, 0), coalesce(` + content + `, '{}'),
			coalesce((SELECT number FROM problem_versions WHERE id = p.version_id), 0), p.public, ` + usedBy(`c.starts_at <= now()`) + `,
			coalesce(staff.role, ''), coalesce((SELECT max(rating) FROM bests WHERE user_id = $1 AND problem_id = p.id), 0),
			EXISTS (SELECT FROM surrenders WHERE user_id = $1 AND problem_id = p.id)
		FROM problems p LEFT JOIN problem_versions v ON v.id = coalesce(nullif($2::bigint, 0), p.version_id, p.latest_id)
		LEFT JOIN problem_staff staff ON staff.problem_id = p.id AND staff.user_id = $1 `
}

// Shelf says which problems to list.
type Shelf int

// The shelves.
const (
	OpenProblems  Shelf = iota
	StaffProblems       // those that the reader has a role in
	AllProblems
)

// Problems lists those whose slugs sort after after.
func (s *Store) Problems(ctx context.Context, readerID int64, shelf Shelf, after string, limit int) ([]Problem, error) {
	where := []string{`p.public AND p.version_id IS NOT NULL`, `staff.role IS NOT NULL`, `true`}[shelf]
	return all[Problem](ctx, s.pool, selectProblems(`v.facts - '{statement,write_up,samples,pars,puzzle}'::text[]`)+
		`WHERE `+where+` AND p.slug > $3 ORDER BY p.slug LIMIT $4`, readerID, 0, after, limit)
}

// Problem finds a problem, whoever may read it. versionID may be 0. What its Content refers to is
// shared, and must not be changed.
func (s *Store) Problem(ctx context.Context, readerID int64, slug string, versionID int64) (Problem, error) {
	p, err := one[Problem](ctx, s.pool, selectProblems(`NULL::jsonb`)+`WHERE p.slug = $3`, readerID, versionID, slug)
	if err != nil || p.VersionID == 0 {
		return p, err
	}
	var known bool
	if p.Content, known = s.facts.Get(p.VersionID); !known {
		if p.Content, err = value[problem.Problem](ctx, s.pool, `SELECT facts FROM problem_versions WHERE id = $1 AND status = 'ready'`, p.VersionID); err == nil {
			s.facts.Add(p.VersionID, p.Content)
		}
	}
	return p, err
}

// CountPublished says how many of the slugs have a published version.
func (s *Store) CountPublished(ctx context.Context, slugs []string) (int, error) {
	return value[int](ctx, s.pool, `SELECT count(*) FROM problems WHERE slug = ANY ($1) AND version_id IS NOT NULL`, slugs)
}

// ErrInContest refuses to make public a problem that an unfinished or frozen contest uses.
var ErrInContest = errors.New("a contest is using the problem")

// Publish makes a ready version the current one. With public nil, the problem stays as visible as it
// was; a draft becomes public, unless a contest is using it.
func (s *Store) Publish(ctx context.Context, problemID, versionID int64, public *bool) error {
	return s.inPracticeTx(ctx, func(tx pgx.Tx) error {
		if err := publish(ctx, tx, problemID, versionID, public); err != nil {
			return err
		}
		return followVersion(ctx, tx, problemID)
	})
}

func publish(ctx context.Context, tx pgx.Tx, problemID, versionID int64, public *bool) error {
	if err := lock(ctx, tx, contestsLock); err != nil {
		return err
	}
	hidden, err := value[bool](ctx, tx, `SELECT NOT (public AND version_id IS NOT NULL) AND `+usedBy(`true`)+` FROM problems p WHERE id = $1`, problemID)
	if err != nil {
		return err
	} else if hidden && public != nil && *public {
		return ErrInContest
	}
	_, err = tx.Exec(ctx, `
		UPDATE problems SET version_id = coalesce(nullif($2::bigint, 0), version_id, latest_id), public = coalesce($3, public) AND NOT $4 WHERE id = $1`,
		problemID, versionID, public, hidden)
	return err
}

// followVersion moves the contests that have not started, and the demonstration, to a problem's current version.
func followVersion(ctx context.Context, tx pgx.Tx, problemID int64) error {
	return moveVersions(ctx, tx, `p.id = $1 AND (c.demo OR now() < c.starts_at)`, problemID)
}

// moveVersions is for a caller that holds contestsLock.
func moveVersions(ctx context.Context, tx pgx.Tx, where string, args ...any) error {
	_, err := tx.Exec(ctx, `
		WITH moved AS (
			UPDATE contest_problems cp SET version_id = coalesce(p.version_id, p.latest_id) FROM problems p, contests c
			WHERE p.id = cp.problem_id AND c.id = cp.contest_id AND cp.version_id <> coalesce(p.version_id, p.latest_id) AND `+where+`
			RETURNING cp.contest_id
		) `+changeRules+`id IN (SELECT contest_id FROM moved)`, args...)
	return err
}

// StaffMember is someone with a role in a problem.
type StaffMember struct {
	Username string    `json:"username"`
	Role     StaffRole `json:"role" enum:"owner,setter,tester"`
}

// Staff lists a problem's.
func (s *Store) Staff(ctx context.Context, problemID int64) ([]StaffMember, error) {
	return all[StaffMember](ctx, s.pool, `
		SELECT u.username, s.role FROM problem_staff s JOIN users u ON u.id = s.user_id WHERE s.problem_id = $1 ORDER BY s.role, u.username_key`, problemID)
}

// SetStaff gives someone a role, or with "" takes it away. The owner's cannot be changed. A role makes
// its holder unofficial in the unfinished contests that use the problem.
func (s *Store) SetStaff(ctx context.Context, problemID, userID int64, role StaffRole) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `
			WITH removed AS (DELETE FROM problem_staff WHERE problem_id = $1 AND user_id = $2 AND role <> 'owner' AND $3 = '')
			INSERT INTO problem_staff AS s SELECT $1, $2, $3 WHERE $3 <> ''
			ON CONFLICT (problem_id, user_id) DO UPDATE SET role = excluded.role WHERE s.role <> 'owner'`, problemID, userID, role); err != nil {
			return err
		}
		return unrankStaff(ctx, tx, `cp.problem_id = $1 AND u.id = $2 AND now() < c.ends_at`, problemID, userID)
	})
}

// Surrender notes that a user has given a problem up.
func (s *Store) Surrender(ctx context.Context, userID, problemID int64) error {
	_, err := s.pool.Exec(ctx, `INSERT INTO surrenders VALUES ($1, $2) ON CONFLICT DO NOTHING`, userID, problemID)
	return err
}
