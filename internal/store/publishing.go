package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// ErrInContest refuses to make public a problem that a contest has reserved.
var ErrInContest = errors.New("a contest is using the problem")

// Publish makes a ready version the current one. With public nil, the problem stays as visible as it
// was; a draft becomes public, unless a contest has reserved it.
func (s *Store) Publish(ctx context.Context, problemID, versionID int64, public *bool) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		secret, err := publish(ctx, tx, []int64{problemID}, public)
		if err != nil {
			return err
		}
		if len(secret) > 0 && public != nil && *public {
			return ErrInContest
		}
		if err := exec(ctx, tx, `UPDATE problems SET version_id = $2 WHERE id = $1`, problemID, versionID); err != nil {
			return err
		}
		return followCurrentVersion(ctx, tx, problemID)
	})
}

// MakePublic makes some problems public, all or none.
func (s *Store) MakePublic(ctx context.Context, problems []contest.Problem) error {
	ids := convertAll(problems, func(p contest.Problem) int64 { return p.ID })
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		secret, err := publish(ctx, tx, ids, new(true))
		if err != nil {
			return err
		}
		if len(secret) > 0 {
			return ErrInContest
		}
		return nil
	})
}

// publish takes the current version of each problem that has one. It makes private those that must stay so, and
// returns their IDs. The caller holds contestsLock.
func publish(ctx context.Context, tx pgx.Tx, problemIDs []int64, public *bool) (secret []int64, err error) {
	secret, err = reservedSecrets(ctx, tx, problemIDs)
	if err != nil {
		return nil, err
	}
	err = exec(ctx, tx, `
		UPDATE problems p SET version_id = `+currentVersion+`, public = coalesce($2, public) AND id <> ALL ($3)
		WHERE id = ANY ($1) AND `+currentVersion+` IS NOT NULL`,
		problemIDs, public, secret)
	return secret, err
}

// reservedSecrets lists those of some problems that publishing may not open. It is never nil.
func reservedSecrets(ctx context.Context, tx pgx.Tx, problemIDs []int64) ([]int64, error) {
	reservations, err := reservationsOf(ctx, tx, problemIDs)
	return convertAll(reservations, func(r Reservation) int64 { return r.ProblemID }), err
}

// Reservation is a contest's need for a problem to stay private.
type Reservation struct {
	ProblemID int64
	Contest   string // its slug
}

// Reservations lists what keeps MakePublic from opening some problems, by contest.
func (s *Store) Reservations(ctx context.Context, problems []contest.Problem) ([]Reservation, error) {
	return reservationsOf(ctx, s.pool, convertAll(problems, func(p contest.Problem) int64 { return p.ID }))
}

func reservationsOf(ctx context.Context, q querier, problemIDs []int64) ([]Reservation, error) {
	type use struct {
		timedContest
		Reservation
		IsOpen bool
	}
	uses, err := all[use](ctx, q, `
		SELECT `+timedContestColumns+`, c.slug AS contest, p.id AS problem_id, `+isOpen+` AS is_open
		FROM contest_problems cp JOIN contests c ON c.id = cp.contest_id JOIN problems p ON p.id = cp.problem_id
		WHERE p.id = ANY ($1) AND NOT cp.borrowed ORDER BY c.id, cp.position`, problemIDs)
	if err != nil {
		return nil, err
	}
	reservations := []Reservation{}
	for _, u := range uses {
		if access.MustStayPrivate(u.IsOpen, u.ReservesProblemsAt(u.Now)) {
			reservations = append(reservations, u.Reservation)
		}
	}
	return reservations, nil
}
