package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// Student is what a gradebook says of one.
type Student struct {
	ID            int64
	Username      string
	Name          string
	StudentNumber string
}

const selectStudents = `
	SELECT u.id, u.username, u.name, u.student_number
	FROM class_members m JOIN users u ON u.id = m.user_id WHERE m.class_id = $1 AND m.role = 'student' `

// Students lists those of a class who have some text in their names, in the order of ClassMembers.
func (s *Store) Students(ctx context.Context, classID int64, search string) ([]Student, error) {
	return all[Student](ctx, s.pool, selectStudents+`AND strpos(`+searchedNames+`, lower($2)) > 0
		ORDER BY u.student_number = '', u.student_number COLLATE "C", u.username_key`, classID, search)
}

// Student finds one of a class's.
func (s *Store) Student(ctx context.Context, classID int64, username string) (Student, error) {
	return one[Student](ctx, s.pool, selectStudents+`
		AND m.user_id = (SELECT id FROM users WHERE username_key = $2)`, classID, access.UsernameKey(username))
}

// Work is all that one user has done in one contest, and that its staff have made of it.
type Work struct {
	ContestID int64
	UserID    int64
	// Participant has no identity.
	Participant contest.Participant
	Attempts    []contest.Attempt
	Overrides   map[int64]Override // by problem
	Comments    map[int64]int      // how many each submission has
}

type entryRow struct {
	ID           int64
	ContestID    int64
	UserID       int64
	OwnStart     *time.Time
	ExtraMinutes int
	Disqualified bool
}

// ReadWork calls take for each entry that some users have in some contests, as they all stood at one moment. It reads
// nothing of anyone else. take must not keep the attempts.
func (s *Store) ReadWork(ctx context.Context, contests []contest.Contest, userIDs []int64, take func(Work)) error {
	var contestIDs, withoutGroups []int64
	for _, c := range contests {
		contestIDs = append(contestIDs, c.ID)
		if !c.Format.Traits().Groups {
			withoutGroups = append(withoutGroups, c.ID)
		}
	}
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	return pgx.BeginTxFunc(ctx, s.pool, snapshot, func(tx pgx.Tx) error {
		// A plan that was made for one student would not suit a page of them.
		if err := exec(ctx, tx, `SET LOCAL plan_cache_mode = force_custom_plan`); err != nil {
			return err
		}
		entries, err := all[entryRow](ctx, tx, `
			SELECT pt.id, m.contest_id, m.user_id, pt.own_start, pt.extra_minutes, pt.disqualified
			FROM participant_members m JOIN participants pt ON pt.id = m.participant_id
			WHERE m.contest_id = ANY ($1) AND m.user_id = ANY ($2) ORDER BY pt.id`, contestIDs, userIDs)
		if err != nil || len(entries) == 0 {
			return err
		}
		ids := convertAll(entries, func(entry entryRow) int64 { return entry.ID })
		overrides, err := overridesOf(ctx, tx, ids)
		if err != nil {
			return err
		}
		comments, err := countComments(ctx, tx, ids)
		if err != nil {
			return err
		}
		participants := convertAll(entries, func(entry entryRow) contest.Participant {
			return entry.participant(overrides[entry.ID])
		})
		takeNext := func(p contest.Participant, attempts []contest.Attempt) {
			entry := entries[0]
			entries = entries[1:]
			take(Work{
				ContestID:   entry.ContestID,
				UserID:      entry.UserID,
				Participant: p,
				Attempts:    attempts,
				Overrides:   overrides[p.ID],
				Comments:    comments,
			})
		}
		return readAttempts(ctx, tx, participants, withoutGroups, takeNext)
	})
}

func (entry entryRow) participant(overrides map[int64]Override) contest.Participant {
	p := contest.Participant{
		ID:           entry.ID,
		OwnClock:     contest.OwnClock{OwnStart: entry.OwnStart, ExtraMinutes: entry.ExtraMinutes},
		Disqualified: entry.Disqualified,
		Overrides:    contest.Overrides{},
	}
	for problemID, override := range overrides {
		p.Overrides[problemID] = override.Points
	}
	return p
}

// LooseEnds counts what makes the marks of a contest's students lower than they may deserve.
type LooseEnds struct {
	ContestID    int64
	Pending      int // submissions
	JudgeErrors  int // submissions
	Disqualified int // entries
}

// LooseEndsIn has an item for each of a class's contests that has any.
func (s *Store) LooseEndsIn(ctx context.Context, classID int64) ([]LooseEnds, error) {
	return all[LooseEnds](ctx, s.pool, `
		WITH own AS (SELECT id FROM contests WHERE class_id = $1),
		unjudged AS MATERIALIZED (
			SELECT contest_id, user_id, coalesce(verdict, 'pending') AS kind FROM submissions
			WHERE verdict IS NULL OR verdict = 'judge_error'
		),
		found AS (
			SELECT * FROM unjudged WHERE contest_id IN (SELECT id FROM own)
			UNION ALL
			SELECT pt.contest_id, m.user_id, 'disqualified'
			FROM participants pt JOIN participant_members m ON m.participant_id = pt.id
			WHERE pt.contest_id IN (SELECT id FROM own) AND pt.disqualified
		)
		SELECT contest_id, count(*) FILTER (WHERE kind = 'pending') AS pending,
			count(*) FILTER (WHERE kind = 'judge_error') AS judge_errors,
			count(*) FILTER (WHERE kind = 'disqualified') AS disqualified
		FROM found JOIN class_members m USING (user_id) WHERE m.class_id = $1 AND m.role = 'student'
		GROUP BY contest_id`, classID)
}
