package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/site/access"
)

// selectClasses takes the reader as $1.
const selectClasses = `
	SELECT k.id, k.slug, k.title, coalesce(k.join_code, '') AS join_code,
		(SELECT count(*) FROM class_members WHERE class_id = k.id AND role = 'student') AS students,
		coalesce((SELECT role FROM class_members WHERE user_id = $1 AND class_id = k.id), '') AS role
	FROM classes k `

// Class finds one, whoever may know of it.
func (s *Store) Class(ctx context.Context, readerID int64, slug string) (access.ClassFacts, error) {
	return one[access.ClassFacts](ctx, s.pool, selectClasses+`WHERE k.slug = $2`, readerID, slug)
}

// ClassWithCode finds the one that a code lets people into.
func (s *Store) ClassWithCode(ctx context.Context, readerID int64, code string) (access.ClassFacts, error) {
	return one[access.ClassFacts](ctx, s.pool, selectClasses+`WHERE k.join_code = $2`, readerID, code)
}

// Classes lists those with IDs below before, newest first: all, or else those that access.ToClass shows the reader.
func (s *Store) Classes(
	ctx context.Context, reader access.Actor, everything bool, before int64, limit int,
) ([]access.ClassFacts, error) {
	const newest = `k.id < $2 ORDER BY k.id DESC LIMIT $3`
	if everything {
		return all[access.ClassFacts](ctx, s.pool, selectClasses+`WHERE `+newest, reader.ID, before, limit)
	}
	return all[access.ClassFacts](ctx, s.pool, selectClasses+`
		WHERE k.id = ANY (ARRAY (SELECT class_id FROM class_members WHERE user_id = $1 AND (role <> 'teacher' OR $4)))
			AND `+newest,
		reader.ID, before, limit, reader.IsTeacher())
}

// TaughtClasses lists the newest of those of which a reader has been made a teacher.
func (s *Store) TaughtClasses(ctx context.Context, readerID int64, limit int) ([]access.ClassFacts, error) {
	return all[access.ClassFacts](ctx, s.pool, selectClasses+`
		WHERE k.id IN (SELECT class_id FROM class_members WHERE user_id = $1 AND role = 'teacher')
		ORDER BY k.id DESC LIMIT $2`, readerID, limit)
}

// NewClass is a class to be made.
type NewClass struct {
	Slug      string
	Title     string
	TeacherID int64
}

// CreateClass returns ErrExists if the slug is taken.
func (s *Store) CreateClass(ctx context.Context, class NewClass) error {
	_, err := insertClass(ctx, s.pool, class)
	return err
}

func insertClass(ctx context.Context, q querier, class NewClass) (int64, error) {
	return value[int64](ctx, q, `
		WITH made AS (INSERT INTO classes (slug, title) VALUES ($1, $2) RETURNING id)
		INSERT INTO class_members (class_id, user_id, role) SELECT id, $3, 'teacher' FROM made RETURNING class_id`,
		class.Slug, class.Title, class.TeacherID)
}

// RenameClass changes its title.
func (s *Store) RenameClass(ctx context.Context, id int64, title string) error {
	return exec(ctx, s.pool, `UPDATE classes SET title = $2 WHERE id = $1`, id, title)
}

// SetJoinCode replaces a class's, or with "" takes it away.
func (s *Store) SetJoinCode(ctx context.Context, id int64, code string) error {
	return exec(ctx, s.pool, `UPDATE classes SET join_code = nullif($2, '') WHERE id = $1`, id, code)
}

// ClassContests lists a class's, drafts included, in the order of their ends.
func (s *Store) ClassContests(ctx context.Context, readerID, classID int64) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`WHERE c.class_id = $2 ORDER BY c.ends_at, c.id`, readerID, classID)
}

// ContestsOfStudent lists those of the classes in which the reader is a student that may not be over yet.
func (s *Store) ContestsOfStudent(ctx context.Context, readerID int64, limit int) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`
		WHERE NOT c.draft AND c.class_id IN (SELECT class_id FROM class_members WHERE user_id = $1 AND role = 'student')
			AND now() < coalesce(c.late_until, c.ends_at) + c.overtime_minutes * interval '1 minute'
		ORDER BY c.ends_at, c.id LIMIT $2`, readerID, limit)
}

// OfOthersClasses picks, from the slugs of some contests, those of classes that a reader has no role in.
func (s *Store) OfOthersClasses(ctx context.Context, readerID int64, slugs []string) ([]string, error) {
	return column[string](ctx, s.pool, `
		SELECT slug FROM contests c WHERE slug = ANY ($2) AND class_id IS NOT NULL
			AND NOT EXISTS (SELECT FROM contest_roles WHERE user_id = $1 AND contest_id = c.id)`, readerID, slugs)
}

// CountSolvedIn is by contest. It counts the problems that each still has, and that a user may know they have solved.
func (s *Store) CountSolvedIn(ctx context.Context, userID int64, contestIDs []int64) (map[int64]int, error) {
	type countRow struct {
		ContestID int64
		Solved    int
	}
	rows, err := all[countRow](ctx, s.pool, `
		SELECT contest_id, count(DISTINCT problem_id) AS solved
		FROM bests b JOIN contest_problems USING (contest_id, problem_id)
		WHERE user_id = $1 AND contest_id = ANY ($2) AND NOT `+isSealedBest+` GROUP BY contest_id`,
		userID, contestIDs)
	if err != nil {
		return nil, err
	}
	counts := map[int64]int{}
	for _, row := range rows {
		counts[row.ContestID] = row.Solved
	}
	return counts, nil
}

// A class needs its contests, which have its students' work.
const doomedClass = `
	SELECT (SELECT count(*) FROM class_members WHERE class_id = $1 AND role = 'student') AS students,
		ARRAY (SELECT slug FROM contests WHERE class_id = $1 ORDER BY id) AS needed_by`

// DoomedClass says what DeleteClass would find.
func (s *Store) DoomedClass(ctx context.Context, id int64) (Doomed, error) {
	return doomedOf(ctx, s.pool, doomedClass, id)
}

// DeleteClass is as the deletions in deletion.go. Its members keep their accounts.
func (s *Store) DeleteClass(ctx context.Context, id int64, check func(Doomed) error) error {
	return s.changeClasses(ctx, func(tx pgx.Tx) error {
		if err := lockAndCheck(ctx, tx, "classes", doomedClass, id, check); err != nil {
			return err
		}
		return exec(ctx, tx, `DELETE FROM classes WHERE id = $1`, id)
	})
}

// changeClasses holds contestsLock, so that a new student and a new contest cannot miss each other.
func (s *Store) changeClasses(ctx context.Context, change func(pgx.Tx) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		return change(tx)
	})
}
