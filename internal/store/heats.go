package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// LaterRound is one that depends on a heat's qualifiers: it excludes or admits them, or those of another such round.
type LaterRound struct {
	ID        int64
	Slug      string
	Title     string
	Finalised bool
}

// LaterRounds lists those of a heat, the oldest first.
func (s *Store) LaterRounds(ctx context.Context, heatID int64) ([]LaterRound, error) {
	return laterRounds(ctx, s.pool, heatID)
}

func laterRounds(ctx context.Context, q querier, heatID int64) ([]LaterRound, error) {
	return all[LaterRound](ctx, q, `
		WITH RECURSIVE reached (id) AS (
			SELECT $1::bigint
			UNION SELECT c.id FROM reached JOIN contests c ON reached.id = ANY (c.excludes || c.admits)
		)
		SELECT id, slug, title, finalised FROM reached JOIN contests USING (id) WHERE id <> $1 ORDER BY id`, heatID)
}

// Reopen undoes Finalise, of a heat and of its later rounds, unless check refuses those. It does nothing to a heat
// that is not finalised.
func (s *Store) Reopen(ctx context.Context, heatID int64, check func([]LaterRound) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		finalised, err := value[bool](ctx, tx, `SELECT finalised FROM contests WHERE id = $1`, heatID)
		if err != nil || !finalised {
			return err
		}
		later, err := laterRounds(ctx, tx, heatID)
		if err != nil {
			return err
		}
		if err := check(later); err != nil {
			return err
		}
		if err := reopenOne(ctx, tx, heatID); err != nil {
			return err
		}
		for _, round := range later {
			if !round.Finalised {
				continue
			}
			if err := reopenOne(ctx, tx, round.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// reopenOne puts in doubt the places that a round's qualifiers have in those that admit them.
func reopenOne(ctx context.Context, tx pgx.Tx, id int64) error {
	if _, err := lockContest(ctx, tx, id); err != nil {
		return err
	}
	admitted, err := column[int64](ctx, tx, `
		SELECT DISTINCT pt.id FROM participants qualifier
		JOIN participant_members there ON there.participant_id = qualifier.id
		JOIN participant_members here ON here.user_id = there.user_id
		JOIN contests c ON c.id = here.contest_id
		JOIN participants pt ON pt.id = here.participant_id
		WHERE qualifier.contest_id = $1 AND qualifier.qualified AND $1 = ANY (c.admits) AND NOT pt.disqualified`, id)
	if err != nil {
		return err
	}
	if err := setPlaces(ctx, tx, admitted, contest.PlaceInDoubt); err != nil {
		return err
	}
	return setQualifiers(ctx, tx, id, false, nil)
}

func setPlaces(ctx context.Context, tx pgx.Tx, participantIDs []int64, place contest.Place) error {
	if len(participantIDs) == 0 {
		return nil
	}
	if err := exec(ctx, tx, markParticipantsChanged, participantIDs); err != nil {
		return err
	}
	return exec(ctx, tx, `UPDATE participants SET place = $2, disqualified = $3 WHERE id = ANY ($1)`,
		participantIDs, place, place == contest.PlaceLost || place == contest.LeftClass)
}

// settlePlaces follows a change to some heats. It decides the places that are in doubt or lost, in the rounds that
// admit their qualifiers.
func settlePlaces(ctx context.Context, tx pgx.Tx, heatIDs []int64) error {
	type claim struct {
		ID int64
		contest.Claim
	}
	claims, err := all[claim](ctx, tx, `
		SELECT pt.id, pt.place, coalesce(heats.qualified, false) AS has_qualified,
			coalesce(heats.contending, false) AS could_qualify
		FROM contests c JOIN participants pt ON pt.contest_id = c.id, LATERAL (
			SELECT bool_or(earlier.qualified) AS qualified,
				bool_or(NOT heat.finalised AND earlier.official AND NOT earlier.disqualified) AS contending
			FROM participant_members here
			JOIN participant_members there ON there.user_id = here.user_id AND there.contest_id = ANY (c.admits)
			JOIN participants earlier ON earlier.id = there.participant_id
			JOIN contests heat ON heat.id = there.contest_id
			WHERE here.participant_id = pt.id
		) AS heats
		WHERE c.admits && $1 AND NOT c.finalised AND pt.place <> ''`, heatIDs)
	if err != nil {
		return err
	}
	changes := map[contest.Place][]int64{}
	for _, c := range claims {
		if place := c.Settled(); place != c.Place {
			changes[place] = append(changes[place], c.ID)
		}
	}
	for place, ids := range changes {
		if err := setPlaces(ctx, tx, ids, place); err != nil {
			return err
		}
	}
	return nil
}

// EnterQualifier enters a user in a contest, or returns ErrNotFound if they have not qualified for it.
func (s *Store) EnterQualifier(ctx context.Context, contestID, userID int64) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil { // so that no heat is reopened meanwhile
			return err
		}
		qualified, err := hasQualifiedFor(ctx, tx, contestID, userID)
		if err != nil {
			return err
		}
		if !qualified {
			return ErrNotFound
		}
		return enter(ctx, tx, contestID, []int64{userID})
	})
}
