package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// Outside sealed.go and the list of what is due, no statement compares a contest's times with the clock. These read
// the times, and package contest says what they mean.

// timedContest is a contest's schedule, and the database's time when it was read.
type timedContest struct {
	ID int64
	contest.Schedule
	Now time.Time
}

const timedContestColumns = `
	c.id, c.starts_at, c.ends_at, c.late_until, c.window_minutes, c.overtime_minutes, c.freeze_at, c.unfrozen,
	c.demo, c.draft, now()`

// scheduleRule is a method of contest.Schedule, such as contest.Schedule.SettledAt.
type scheduleRule func(contest.Schedule, time.Time) bool

// idsWhere lists the contests of which a rule holds. It is never nil.
func idsWhere(contests []timedContest, rule scheduleRule) []int64 {
	ids := []int64{}
	for _, c := range contests {
		if rule(c.Schedule, c.Now) {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// contestsUsing lists the contests that have a problem, and of which a rule holds now.
func contestsUsing(ctx context.Context, q querier, problemID int64, rule scheduleRule) ([]int64, error) {
	contests, err := all[timedContest](ctx, q, `
		SELECT `+timedContestColumns+` FROM contest_problems cp JOIN contests c ON c.id = cp.contest_id
		WHERE cp.problem_id = $1`, problemID)
	if err != nil {
		return nil, err
	}
	return idsWhere(contests, rule), nil
}

// followCurrentVersion moves the contests that follow new versions to a problem's current one. The caller
// holds contestsLock.
func followCurrentVersion(ctx context.Context, tx pgx.Tx, problemID int64) error {
	following, err := contestsUsing(ctx, tx, problemID, contest.Schedule.FollowsVersionsAt)
	if err != nil {
		return err
	}
	return moveToCurrentVersions(ctx, tx, following, problemID)
}

// isWithdrawn is true of a contest's problem p that it has borrowed, and that is open no longer. The contest then
// stays on the version that it has. It takes the name of the row of contest_problems.
func isWithdrawn(row string) string { return `(` + row + `.borrowed AND NOT ` + isOpen + `)` }

// moveToCurrentVersions moves some contests, or with nil all, to the current version of a problem, or with
// 0 of each that they have. The caller holds contestsLock.
func moveToCurrentVersions(ctx context.Context, tx pgx.Tx, contestIDs []int64, problemID int64) error {
	return exec(ctx, tx, `
		WITH moved AS (
			UPDATE contest_problems cp SET version_id = `+currentVersion+` FROM problems p
			WHERE p.id = cp.problem_id AND cp.version_id <> `+currentVersion+` AND NOT `+isWithdrawn(`cp`)+`
				AND ($1::bigint[] IS NULL OR cp.contest_id = ANY ($1))
				AND $2::bigint IN (0, p.id)
			RETURNING cp.contest_id
		)
		UPDATE contests SET `+raiseRulesRevision+` WHERE id IN (SELECT contest_id FROM moved)`,
		contestIDs, problemID)
}
