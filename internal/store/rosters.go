package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/site/access"
)

// RosterStatus is how far an uploaded roster has come.
type RosterStatus string

// The statuses. One that has failed has changed nothing, and can be started again.
const (
	RosterPreview RosterStatus = "preview"
	RosterRunning RosterStatus = "running"
	RosterDone    RosterStatus = "done"
	RosterFailed  RosterStatus = "failed"
)

// RosterTarget is where a roster's people go. With none of it they only get accounts.
type RosterTarget struct {
	Contests []string // to enter them in
	Class    string
	ByClass  bool   // into the classes that the file names
	TeamsOf  string // the contest whose teams it lists
}

// Roster is what is known of an upload without its key.
type Roster struct {
	RosterTarget
	ID        int64
	TokenID   int64 // or 0 once that has been revoked
	Name      string
	Status    RosterStatus
	Hashed    int // of Total passwords
	Total     int
	Failure   []byte // nil if its process stopped without a word
	SecretID  int64
	CreatedAt time.Time
	ExpiresAt time.Time
}

// These refuse a change to a roster.
var (
	ErrRosterStarted  = errors.New("the roster is being imported, or has been")
	ErrAnotherRunning = errors.New("another of the user's rosters is being imported")
	ErrRosterLost     = errors.New("the job no longer holds its roster")
	ErrUploaderGone   = errors.New("the uploader has signed out, or has another role")
)

const (
	// isHeld is of a roster whose job is alive. One that has lost its lease can never commit, and so has failed.
	isHeld = `(status = 'running' AND held_until > clock_timestamp())`
	// selectRosters takes a user as $1, and their present role as $2.
	selectRosters = `
		SELECT id, coalesce(token_id, 0) AS token_id, name, contests, class, by_class, teams_of, hashed, total, failure,
			CASE WHEN status = 'running' AND NOT ` + isHeld + ` THEN 'failed' ELSE status END AS status,
			coalesce(secret_id, 0) AS secret_id, created_at, expires_at
		FROM rosters WHERE user_id = $1 AND role = $2 AND expires_at > now() `
)

// NewRoster is one to be stored.
type NewRoster struct {
	RosterTarget
	Name     string
	Sealed   []byte
	Lifetime time.Duration
	Keep     int // of its uploader's. One more drops the oldest that is not being imported.
}

// AddRoster returns its ID.
func (s *Store) AddRoster(ctx context.Context, uploader access.Actor, n NewRoster) (int64, error) {
	return value[int64](ctx, s.pool, `
		WITH dropped AS (
			DELETE FROM rosters WHERE NOT `+isHeld+` AND id IN (
				SELECT id FROM rosters WHERE user_id = @user ORDER BY id DESC OFFSET @keep - 1)
		)
		INSERT INTO rosters (user_id, role, token_id, name, contests, class, by_class, teams_of, sealed, expires_at)
		VALUES (@user, @role, @token, @name, coalesce(@contests::text[], '{}'), @class, @by_class, @teams_of, @sealed,
			now() + @lifetime::interval)
		RETURNING id`,
		named{
			"user":     uploader.ID,
			"role":     uploader.Role,
			"token":    uploader.TokenID,
			"name":     n.Name,
			"contests": n.Contests,
			"class":    n.Class,
			"by_class": n.ByClass,
			"teams_of": n.TeamsOf,
			"sealed":   n.Sealed,
			"lifetime": n.Lifetime,
			"keep":     n.Keep,
		})
}

// Rosters lists a user's, newest first.
func (s *Store) Rosters(ctx context.Context, uploader access.Actor) ([]Roster, error) {
	return all[Roster](ctx, s.pool, selectRosters+`ORDER BY id DESC`, uploader.ID, uploader.Role)
}

// Roster finds one of them.
func (s *Store) Roster(ctx context.Context, uploader access.Actor, id int64) (Roster, error) {
	return one[Roster](ctx, s.pool, selectRosters+`AND id = $3`, uploader.ID, uploader.Role, id)
}

// SealedRoster returns its content.
func (s *Store) SealedRoster(ctx context.Context, id int64) ([]byte, error) {
	return value[[]byte](ctx, s.pool, `SELECT sealed FROM rosters WHERE id = $1`, id)
}

// ReviseRoster replaces the content of one that has not been imported.
func (s *Store) ReviseRoster(ctx context.Context, id int64, sealed []byte) error {
	_, err := value[int64](ctx, s.pool, `
		UPDATE rosters SET sealed = $2, status = 'preview', held_until = NULL, failure = NULL
		WHERE id = $1 AND status <> 'done' AND NOT `+isHeld+` RETURNING id`, id, sealed)
	if errors.Is(err, ErrNotFound) {
		return ErrRosterStarted
	}
	return err
}

// RosterJob is one attempt to import a roster.
type RosterJob struct {
	ID      int64
	Attempt int
}

// StartRoster gives it to the caller for a lease, and keeps it for another lifetime.
func (s *Store) StartRoster(
	ctx context.Context, userID, id int64, total int, lease, lifetime time.Duration,
) (job RosterJob, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, userID); err != nil {
			return err
		}
		job, err = one[RosterJob](ctx, tx, `
			UPDATE rosters SET status = 'running', attempt = attempt + 1, hashed = 0, total = $2, failure = NULL,
				held_until = clock_timestamp() + $3::interval, expires_at = now() + $4::interval
			WHERE id = $1 AND status <> 'done' AND NOT `+isHeld+` RETURNING id, attempt`, id, total, lease, lifetime)
		if errors.Is(err, ErrNotFound) {
			return ErrRosterStarted
		}
		if err != nil {
			return err
		}
		running, err := value[int](ctx, tx, `SELECT count(*) FROM rosters WHERE user_id = $1 AND `+isHeld, userID)
		if err != nil {
			return err
		}
		if running > 1 {
			return ErrAnotherRunning
		}
		return nil
	})
	return job, err
}

// heldByJob takes a job's ID as $1, and its attempt as $2.
const heldByJob = ` WHERE id = $1 AND attempt = $2 AND ` + isHeld

// RenewRoster notes a job's progress. It returns ErrRosterLost or ErrUploaderGone if the job is to stop.
func (s *Store) RenewRoster(ctx context.Context, job RosterJob, hashed int, lease time.Duration) error {
	isSignedIn, err := value[bool](ctx, s.pool, `
		UPDATE rosters SET hashed = $3, held_until = clock_timestamp() + $4::interval`+heldByJob+`
		RETURNING token_id IS NOT NULL`, job.ID, job.Attempt, hashed, lease)
	switch {
	case errors.Is(err, ErrNotFound):
		return ErrRosterLost
	case err == nil && !isSignedIn:
		return ErrUploaderGone
	}
	return err
}

// FailRoster does nothing if the job has committed after all, or another has begun.
func (s *Store) FailRoster(ctx context.Context, job RosterJob, failure []byte) error {
	return exec(ctx, s.pool, `
		UPDATE rosters SET status = 'failed', held_until = NULL, failure = $3
		WHERE id = $1 AND attempt = $2 AND status = 'running'`, job.ID, job.Attempt, failure)
}

// RosterEnding is what a job commits with its accounts, so that none can exist without its password being kept.
type RosterEnding struct {
	Job       RosterJob
	Uploader  access.Actor
	Outcome   []byte     // sealed
	Passwords *NewSecret // or nil
	Lifetime  time.Duration
}

// endRoster comes last in its transaction, since the job's renewals wait for the row that it changes.
func endRoster(ctx context.Context, tx pgx.Tx, ending func() RosterEnding) error {
	if ending == nil {
		return nil
	}
	end := ending()
	_, err := value[int64](ctx, tx, `
		SELECT t.id FROM tokens t JOIN users u ON u.id = t.user_id
		WHERE t.id = $1 AND u.role = $2 AND NOT u.disabled FOR KEY SHARE OF t`, end.Uploader.TokenID, end.Uploader.Role)
	if errors.Is(err, ErrNotFound) {
		return ErrUploaderGone
	}
	if err != nil {
		return err
	}
	var secret Secret
	if end.Passwords != nil {
		if secret, err = addSecret(ctx, tx, end.Uploader, *end.Passwords); err != nil {
			return err
		}
	}
	_, err = value[int64](ctx, tx, `
		UPDATE rosters SET status = 'done', held_until = NULL, hashed = total, sealed = $3, secret_id = $4,
			expires_at = now() + $5::interval`+heldByJob+` RETURNING id`,
		end.Job.ID, end.Job.Attempt, end.Outcome, orNull(secret.ID), end.Lifetime)
	if errors.Is(err, ErrNotFound) {
		return ErrRosterLost
	}
	return err
}

// DeleteRoster removes it with its passwords, if it still has the status that the caller saw.
func (s *Store) DeleteRoster(ctx context.Context, id int64, wasDone bool) error {
	_, err := value[int64](ctx, s.pool, `
		WITH gone AS (DELETE FROM rosters WHERE id = $1 AND (status = 'done') = $2 RETURNING id, secret_id),
			passwords AS (DELETE FROM secrets WHERE id = (SELECT secret_id FROM gone))
		SELECT id FROM gone`, id, wasDone)
	if errors.Is(err, ErrNotFound) {
		return ErrChanged
	}
	return err
}

// DeleteExpiredRosters waits for no row, so that several processes can call it at once.
func (s *Store) DeleteExpiredRosters(ctx context.Context) error {
	return exec(ctx, s.pool, `
		DELETE FROM rosters WHERE id IN (SELECT id FROM rosters WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)`)
}
