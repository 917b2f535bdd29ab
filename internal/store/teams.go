package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// Entrant is a participant as the making of teams sees it. One who is alone has no Name.
type Entrant struct {
	ID int64
	contest.Team
	contest.OwnClock
	MemberNames  []string // in the order of Members; "" for one who has none
	Official     bool
	Disqualified bool
	Place        contest.Place
	Submissions  int
}

// selectEntrants takes the contest as $1, and has no virtual runs.
const selectEntrants = `
	SELECT pt.id, coalesce(pt.team_name, '') AS name, m.usernames AS members, m.names AS member_names,
		pt.school, pt.seat, pt.external_id, pt.label, pt.group_id, pt.group_name, pt.organization_id,
		pt.own_start, pt.own_end, pt.extra_minutes, pt.official, pt.disqualified, pt.place,
		(SELECT count(*) FROM submissions WHERE participant_id = pt.id) AS submissions
	FROM participants pt, LATERAL (
		SELECT array_agg(u.username ORDER BY u.id), array_agg(u.name ORDER BY u.id)
		FROM participant_members JOIN users u ON u.id = user_id WHERE participant_id = pt.id
	) AS m (usernames, names)
	WHERE pt.contest_id = $1 AND pt.virtual_user_id IS NULL `

// searchedInTeam is the text of a team pt that a search looks in.
const searchedInTeam = `lower(concat_ws(' ', pt.team_name, pt.school, pt.seat, pt.label, (
	SELECT string_agg(` + searchedNames + `, ' ')
	FROM participant_members JOIN users u ON u.id = user_id WHERE participant_id = pt.id)))`

// Teams lists those whose names' keys sort after after, and that have some text in their own or their members' names.
func (s *Store) Teams(ctx context.Context, contestID int64, search, after string, limit int) ([]Entrant, error) {
	return all[Entrant](ctx, s.pool, selectEntrants+`
		AND pt.team_key > $3 AND ($2 = '' OR strpos(`+searchedInTeam+`, lower($2)) > 0)
		ORDER BY pt.team_key LIMIT $4`,
		contestID, search, after, limit)
}

// Team finds one.
func (s *Store) Team(ctx context.Context, contestID, id int64) (Entrant, error) {
	return one[Entrant](ctx, s.pool, selectEntrants+`AND pt.id = $2 AND pt.team_name IS NOT NULL`, contestID, id)
}

// TeamNamed finds one by its name as it is typed.
func (s *Store) TeamNamed(ctx context.Context, contestID int64, name string) (Entrant, error) {
	return one[Entrant](ctx, s.pool, selectEntrants+`AND pt.team_key = $2`, contestID, access.UsernameKey(name))
}

// QualifiedTeam finds the team in which a user has qualified for a contest, in the latest round that it admits.
func (s *Store) QualifiedTeam(ctx context.Context, contestID, userID int64) (Entrant, error) {
	type place struct{ ContestID, ID int64 }
	earlier, err := one[place](ctx, s.pool, `
		SELECT pt.contest_id, pt.id
		FROM contests c
		JOIN participant_members m ON m.contest_id = ANY (c.admits)
		JOIN participants pt ON pt.id = m.participant_id
		WHERE c.id = $1 AND m.user_id = $2 AND pt.qualified
		ORDER BY pt.contest_id DESC LIMIT 1`, contestID, userID)
	if err != nil {
		return Entrant{}, err
	}
	return s.Team(ctx, earlier.ContestID, earlier.ID)
}

// TeamChange makes a team, or changes the one of its ID.
type TeamChange struct {
	ID int64
	contest.Team
	Unofficial bool // only for a new one
	// Absorbed are the members who were entered alone. What they have sent becomes the team's, and so does their
	// being unofficial, their extra time, the start of their window and any doubt about their place.
	Absorbed []Entrant
}

// EntrantsAffectedBy lists those that share an ID, an external ID, a name or a member with one of some changes.
// Names and usernames are compared with each other too.
func (s *Store) EntrantsAffectedBy(ctx context.Context, contestID int64, changes []TeamChange) ([]Entrant, error) {
	return entrantsAffectedBy(ctx, s.pool, contestID, changes)
}

func entrantsAffectedBy(ctx context.Context, q querier, contestID int64, changes []TeamChange) ([]Entrant, error) {
	var ids []int64
	var names, externalIDs []string
	for _, change := range changes {
		ids = append(ids, change.ID)
		externalIDs = append(externalIDs, change.ExternalID)
		names = append(names, change.Name)
		names = append(names, change.Members...)
	}
	return all[Entrant](ctx, q, selectEntrants+`
		AND pt.id IN (
			SELECT unnest($2::bigint[])
			UNION SELECT id FROM participants WHERE contest_id = $1 AND external_id <> '' AND external_id = ANY ($3)
			UNION SELECT id FROM participants WHERE contest_id = $1 AND team_key = ANY ($4)
			UNION SELECT participant_id FROM participant_members JOIN users u ON u.id = user_id
				WHERE contest_id = $1 AND u.username_key = ANY ($4)
		)`, contestID, ids, externalIDs, convertAll(names, access.UsernameKey))
}

// ChangeTeams gives decide the entrants that some wishes affect, and makes the changes that it returns, all or none.
// Nobody enters meanwhile. It returns the teams' IDs, ErrFinalised, or ErrChanged if a member's account has gone.
func (s *Store) ChangeTeams(
	ctx context.Context, contestID int64, wishes []TeamChange, decide func([]Entrant) ([]TeamChange, error),
) (ids []int64, err error) {
	err = s.changeEntrants(ctx, contestID, func(tx pgx.Tx) error {
		ids, err = changeTeams(ctx, tx, contestID, wishes, decide)
		return err
	})
	return ids, err
}

// changeTeams needs lockEntrants.
func changeTeams(
	ctx context.Context, tx pgx.Tx, contestID int64, wishes []TeamChange, decide func([]Entrant) ([]TeamChange, error),
) ([]int64, error) {
	affected, err := entrantsAffectedBy(ctx, tx, contestID, wishes)
	if err != nil {
		return nil, err
	}
	changes, err := decide(affected)
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	return writeTeams(ctx, tx, contestID, slices.Clone(changes))
}

func (s *Store) changeEntrants(ctx context.Context, contestID int64, change func(pgx.Tx) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockEntrants(ctx, tx, contestID); err != nil {
			return err
		}
		return change(tx)
	})
}

// lockEntrants keeps verdicts waiting, since submissions may pass from one participant to another.
func lockEntrants(ctx context.Context, tx pgx.Tx, contestID int64) error {
	if err := lock(ctx, tx, resultsLock); err != nil {
		return err
	}
	return exec(ctx, tx, `SELECT pg_advisory_xact_lock`+entrantsLock, contestID)
}

func writeTeams(ctx context.Context, tx pgx.Tx, contestID int64, changes []TeamChange) ([]int64, error) {
	batch := &pgx.Batch{}
	for i := range changes {
		if changes[i].ID == 0 {
			batch.Queue(`INSERT INTO participants (contest_id, official) VALUES ($1, $2) RETURNING id`,
				contestID, !changes[i].Unofficial,
			).QueryRow(func(row pgx.Row) error { return row.Scan(&changes[i].ID) })
		}
	}
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	ids := convertAll(changes, func(change TeamChange) int64 { return change.ID })

	batch = &pgx.Batch{}
	// All leave before any come, so that two teams can swap members.
	batch.Queue(`DELETE FROM participant_members WHERE participant_id = ANY ($1)`, ids)
	for _, change := range changes {
		queueAbsorb(batch, change)
		queueAddMembers(batch, contestID, change)
	}
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	finalised, err := raiseRules(ctx, tx, contestID)
	if err != nil {
		return nil, err
	}
	if finalised {
		return nil, ErrFinalised
	}

	batch = &pgx.Batch{}
	for _, change := range changes {
		queueDescribeTeam(batch, change)
	}
	if err := tx.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	if err := unrankStaff(ctx, tx, staffScope{contests: []int64{contestID}, participants: ids}); err != nil {
		return nil, err
	}
	return ids, settlePlaces(ctx, tx, []int64{contestID})
}

func queueAbsorb(batch *pgx.Batch, change TeamChange) {
	if len(change.Absorbed) == 0 {
		return
	}
	batch.Queue(`
		WITH submissions AS (UPDATE submissions SET participant_id = $1 WHERE participant_id = ANY ($2)),
		printouts AS (UPDATE printouts SET participant_id = $1 WHERE participant_id = ANY ($2)),
		balloons AS (
			INSERT INTO balloons (participant_id, problem_id, contest_id, runner_id, state)
			SELECT $1, problem_id, contest_id, runner_id, state FROM balloons
			WHERE participant_id = ANY ($2) AND state <> 'waiting'
			ON CONFLICT DO NOTHING
		)
		DELETE FROM participant_members WHERE participant_id = ANY ($2)`,
		change.ID, idsOfEntrants(change.Absorbed))
	batch.Queue(`DELETE FROM participants WHERE id = ANY ($1)`, idsOfEntrants(change.Absorbed))
}

func idsOfEntrants(entrants []Entrant) []int64 {
	return convertAll(entrants, func(e Entrant) int64 { return e.ID })
}

func queueAddMembers(batch *pgx.Batch, contestID int64, change TeamChange) {
	batch.Queue(`
		WITH added AS (
			INSERT INTO participant_members (participant_id, contest_id, user_id)
			SELECT $1, $2, id FROM users WHERE username_key = ANY ($3) RETURNING user_id
		)
		SELECT count(*) FROM added`,
		change.ID, contestID, convertAll(change.Members, access.UsernameKey),
	).QueryRow(func(row pgx.Row) error {
		var added int
		if err := row.Scan(&added); err != nil {
			return err
		}
		if added != len(change.Members) {
			return ErrChanged
		}
		return nil
	})
}

func queueDescribeTeam(batch *pgx.Batch, change TeamChange) {
	batch.Queue(`
		UPDATE participants SET team_name = @name, team_key = @key, school = @school, seat = @seat,
			external_id = @external_id, label = @label, group_id = @group_id, group_name = @group_name,
			organization_id = @organization_id
		WHERE id = @id`,
		named{
			"id":              change.ID,
			"name":            change.Name,
			"key":             access.UsernameKey(change.Name),
			"school":          change.School,
			"seat":            change.Seat,
			"external_id":     change.ExternalID,
			"label":           change.Label,
			"group_id":        change.GroupID,
			"group_name":      change.GroupName,
			"organization_id": change.OrganizationID,
		})
	for _, alone := range change.Absorbed {
		batch.Queue(`
			UPDATE participants SET official = official AND $2, place = coalesce(nullif(place, ''), $5),
				extra_minutes = greatest(extra_minutes, $3), own_start = least(own_start, $4)
			WHERE id = $1`,
			change.ID, alone.Official, alone.ExtraMinutes, alone.OwnStart, alone.Place)
	}
}

// ErrHasSubmissions refuses to remove a participant.
var ErrHasSubmissions = errors.New("it has submissions")

// RemoveTeam takes a team and its members out of a contest.
func (s *Store) RemoveTeam(ctx context.Context, contestID, id int64) error {
	return s.changeEntrants(ctx, contestID, func(tx pgx.Tx) error {
		_, err := value[int64](ctx, tx, `
			WITH members AS (DELETE FROM participant_members WHERE contest_id = $1 AND participant_id = $2)
			DELETE FROM participants WHERE contest_id = $1 AND id = $2 AND team_name IS NOT NULL RETURNING id`,
			contestID, id)
		if hasCode(err, brokenReference) {
			return ErrHasSubmissions
		}
		if err != nil {
			return err
		}
		return markParticipantRemoved(ctx, tx, contestID)
	})
}

// NamedAsTeamError refuses to enter someone whose username is the name of a team in the contest.
type NamedAsTeamError struct{ Username string }

func (e NamedAsTeamError) Error() string { return "a team is called " + e.Username }

// checkNotNamedAsTeams is for users who are about to be entered. No team is changed until the transaction ends.
func checkNotNamedAsTeams(ctx context.Context, tx pgx.Tx, contestID int64, userIDs []int64) error {
	if err := exec(ctx, tx, `SELECT pg_advisory_xact_lock_shared`+entrantsLock, contestID); err != nil {
		return err
	}
	namesakes, err := column[string](ctx, tx, `
		SELECT u.username FROM users u JOIN participants pt ON pt.contest_id = $1 AND pt.team_key = u.username_key
		WHERE u.id = ANY ($2) AND NOT EXISTS (SELECT FROM participant_members WHERE user_id = u.id AND contest_id = $1)
		LIMIT 1`, contestID, userIDs)
	if err != nil || len(namesakes) == 0 {
		return err
	}
	return NamedAsTeamError{Username: namesakes[0]}
}
