package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// selectParticipation gives a participant pt of a contest c as an access.Participation, in JSON. Of its identity it
// has only a team's.
const selectParticipation = `
	SELECT json_build_object(
		'ID', pt.id, 'OwnStart', pt.own_start, 'OwnEnd', pt.own_end, 'ExtraMinutes', pt.extra_minutes,
		'Official', pt.official, 'Disqualified', pt.disqualified, 'Virtual', pt.virtual_user_id IS NOT NULL,
		'Place', pt.place,
		'IsTeam', pt.team_name IS NOT NULL, 'User', pt.team_name, 'School', pt.school, 'Seat', pt.seat,
		'Members', ARRAY (SELECT user_id FROM participant_members WHERE participant_id = pt.id),
		'LastSolved', (
			SELECT json_object_agg(problem_id, created_at ORDER BY created_at) FROM submissions
			WHERE participant_id = pt.id AND ever_accepted
				AND EXISTS (SELECT FROM contest_problems WHERE contest_id = c.id AND sector > 0))
	)
	FROM participants pt `

// selectTies gives the access.Ties of a user u to a contest c.
const selectTies = `
	SELECT coalesce((SELECT role FROM contest_roles WHERE user_id = u.id AND contest_id = c.id), '') AS role,
		c.class_id IS NOT NULL AND EXISTS (
			SELECT FROM class_members WHERE user_id = u.id AND class_id = c.class_id AND role = 'student'
		) AS in_class,
		(` + selectParticipation + `
			WHERE pt.id = (SELECT participant_id FROM participant_members WHERE user_id = u.id AND contest_id = c.id)
		) AS own,
		(` + selectParticipation + ` WHERE pt.virtual_user_id = u.id AND pt.contest_id = c.id) AS virtual`

// selectParticipants takes the contest as $1, and has no virtual runs. Anyone but a team is shown as their user u.
// The LIMIT leaves Postgres no plan but to look each user up, which suits any number of rows.
const selectParticipants = `
	SELECT pt.id, members.ids AS members, coalesce(pt.team_name, u.username) AS "user", pt.seat,
		pt.team_name IS NOT NULL AS is_team,
		CASE WHEN pt.team_name IS NULL THEN u.name ELSE '' END AS name,
		CASE WHEN pt.team_name IS NULL THEN u.school ELSE pt.school END AS school,
		CASE WHEN pt.team_name IS NULL THEN u.student_number ELSE '' END AS student_number,
		CASE WHEN pt.team_name IS NOT NULL THEN
			ARRAY (SELECT username FROM users WHERE id = ANY (members.ids) ORDER BY id)
		END AS usernames,
		CASE WHEN pt.team_name IS NOT NULL THEN
			ARRAY (SELECT coalesce(nullif(name, ''), username) FROM users WHERE id = ANY (members.ids) ORDER BY id)
		END AS member_names,
		pt.own_start, pt.own_end, pt.extra_minutes, false AS virtual, pt.official, pt.disqualified, pt.qualified,
		pt.place,
		CASE WHEN c.class_id IS NOT NULL THEN
			(SELECT json_object_agg(problem_id, points * 0.000001) FROM overrides WHERE participant_id = pt.id)
		END AS overrides,
		u.disabled AND NOT EXISTS (SELECT FROM users WHERE id = ANY (members.ids) AND NOT disabled) AS disabled,
		c.excludes <> '{}' AND EXISTS (
			SELECT FROM participant_members m JOIN participants earlier ON earlier.id = m.participant_id
			WHERE m.user_id = ANY (members.ids) AND m.contest_id = ANY (c.excludes) AND earlier.qualified
		) AS qualified_earlier
	FROM participants pt
	JOIN contests c ON c.id = pt.contest_id
	CROSS JOIN LATERAL (
		SELECT array_agg(user_id ORDER BY user_id) FROM participant_members WHERE participant_id = pt.id
	) AS members (ids)
	CROSS JOIN LATERAL (SELECT * FROM users WHERE id = members.ids[1] LIMIT 1) u
	WHERE pt.contest_id = $1 `

// Participants lists those whose names' keys sort after after, and that have some text in their names.
func (s *Store) Participants(
	ctx context.Context, contestID int64, search, after string, limit int,
) ([]contest.Participant, error) {
	return all[contest.Participant](ctx, s.pool, selectParticipants+`
		AND strpos(CASE WHEN pt.team_name IS NULL THEN `+searchedNames+` ELSE `+searchedInTeam+` END, lower($2)) > 0
		AND coalesce(pt.team_key, u.username_key) > $3
		ORDER BY coalesce(pt.team_key, u.username_key) LIMIT $4`,
		contestID, search, after, limit)
}

// ParticipantChange leaves what is nil as it is.
type ParticipantChange struct {
	Official     *bool
	Disqualified *bool
}

// SetParticipant enters a user if they are not in the contest yet, and then changes their participant.
func (s *Store) SetParticipant(ctx context.Context, contestID, userID int64, change ParticipantChange) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := enter(ctx, tx, contestID, []int64{userID}); err != nil {
			return err
		}
		if change == (ParticipantChange{}) {
			return nil
		}
		id, err := value[int64](ctx, tx, `
			SELECT participant_id FROM participant_members WHERE contest_id = $1 AND user_id = $2`,
			contestID, userID)
		if err != nil {
			return err
		}
		return changeParticipants(ctx, tx, []int64{id}, change)
	})
}

func changeParticipants(ctx context.Context, tx pgx.Tx, ids []int64, change ParticipantChange) error {
	if len(ids) == 0 {
		return nil
	}
	// This comes first, since it locks the contests before their participants.
	if err := exec(ctx, tx, markParticipantsChanged, ids); err != nil {
		return err
	}
	// Whoever disqualifies or reinstates someone has decided on their place, whatever becomes of an earlier heat.
	contestIDs, err := column[int64](ctx, tx, `
		UPDATE participants SET official = coalesce($2, official), disqualified = coalesce($3, disqualified),
			place = CASE WHEN $3 IS NULL THEN place ELSE '' END
		WHERE id = ANY ($1) RETURNING contest_id`,
		ids, change.Official, change.Disqualified)
	if err != nil {
		return err
	}
	if change.Official != nil && *change.Official {
		if err := checkHasNoStaff(ctx, tx, ids); err != nil {
			return err
		}
	}
	return settlePlaces(ctx, tx, contestIDs)
}

// manyEntrants take longer to enter than statements take to plan again.
const manyEntrants = 500

// enter makes a participant of each user who is not in the contest yet.
func enter(ctx context.Context, tx pgx.Tx, contestID int64, userIDs []int64) error {
	if err := checkNotNamedAsTeams(ctx, tx, contestID, userIDs); err != nil {
		return err
	}
	// Each new member's reference is checked by a plan that Postgres keeps. One that was made for a nearly empty table
	// may read all the contest's participants every time.
	if len(userIDs) >= manyEntrants {
		if err := exec(ctx, tx, `DISCARD PLANS`); err != nil {
			return err
		}
	}
	// The member goes first, since its key is what stops a double click from entering someone twice.
	added, err := column[int64](ctx, tx, `
		WITH members AS (
			INSERT INTO participant_members (participant_id, contest_id, user_id)
			SELECT nextval('participants_id_seq'), $1, user_id FROM unnest($2::bigint[]) AS user_id
			ON CONFLICT DO NOTHING RETURNING participant_id
		)
		INSERT INTO participants (id, contest_id, official) SELECT participant_id, $1, true FROM members
		RETURNING id`,
		contestID, userIDs)
	if err != nil || len(added) == 0 {
		return err
	}
	if err := unrankStaff(ctx, tx, staffScope{contests: []int64{contestID}, participants: added}); err != nil {
		return err
	}
	return exec(ctx, tx, markParticipantsChanged, added)
}

// staffScope covers the participants of some contests who have a role in that contest, or in one of its problems.
// Its other fields narrow that, unless they are nil.
type staffScope struct {
	contests     []int64
	problems     []int64
	participants []int64
	users        []int64
}

// unrankStaff makes unofficial those in a scope whom the rules say to.
func unrankStaff(ctx context.Context, tx pgx.Tx, scope staffScope) error {
	type staffMember struct {
		ParticipantID int64
		Role          access.Role
	}
	staff, err := all[staffMember](ctx, tx, `
		SELECT m.participant_id, u.role
		FROM contest_problems cp
		JOIN problem_staff staff ON staff.problem_id = cp.problem_id
		JOIN participant_members m ON m.contest_id = cp.contest_id AND m.user_id = staff.user_id
		JOIN participants pt ON pt.id = m.participant_id
		JOIN users u ON u.id = m.user_id
		WHERE pt.official AND cp.contest_id = ANY (@contests)
			AND (@problems::bigint[] IS NULL OR cp.problem_id = ANY (@problems))
			AND (@participants::bigint[] IS NULL OR pt.id = ANY (@participants))
			AND (@users::bigint[] IS NULL OR u.id = ANY (@users))`,
		named{
			"contests":     scope.contests,
			"problems":     scope.problems,
			"participants": scope.participants,
			"users":        scope.users,
		})
	if err != nil {
		return err
	}
	unranked, err := officialContestStaff(ctx, tx, scope.contests)
	if err != nil {
		return err
	}
	for _, member := range staff {
		if access.LosesRankAsProblemStaff(member.Role) && !slices.Contains(unranked, member.ParticipantID) {
			unranked = append(unranked, member.ParticipantID)
		}
	}
	return changeParticipants(ctx, tx, unranked, ParticipantChange{Official: new(false)})
}

// markParticipantsChanged raises the revisions of the contests of the participants $1, and stamps the
// participants with them, which is how scoreboards know which rows to read again. It holds the contests'
// rows until the transaction ends, so it should come last. Its rows are each a changedContest.
const markParticipantsChanged = `
	WITH raised AS (
		UPDATE contests SET revision = revision + 1
		WHERE id = ANY (ARRAY (SELECT contest_id FROM participants WHERE id = ANY ($1)))
		RETURNING id, revision, starts_at, ends_at
	), stamped AS (
		UPDATE participants pt SET revision = (SELECT revision FROM raised WHERE id = pt.contest_id)
		WHERE id = ANY ($1)
	)
	SELECT id, starts_at, ends_at, clock_timestamp() AS locked_at FROM raised`

type changedContest struct {
	ID int64
	contest.Window
	LockedAt time.Time
}

// markMembersChanged is for a change to what scoreboards show of some users.
func markMembersChanged(ctx context.Context, tx pgx.Tx, userIDs []int64) error {
	ids, err := column[int64](ctx, tx, `SELECT participant_id FROM participant_members WHERE user_id = ANY ($1)`,
		userIDs)
	if err != nil {
		return err
	}
	return exec(ctx, tx, markParticipantsChanged, ids)
}

// HasQualifiedFor reports whether a user has qualified in a round that a contest admits.
func (s *Store) HasQualifiedFor(ctx context.Context, contestID, userID int64) (bool, error) {
	return hasQualifiedFor(ctx, s.pool, contestID, userID)
}

func hasQualifiedFor(ctx context.Context, q querier, contestID, userID int64) (bool, error) {
	return value[bool](ctx, q, `
		SELECT EXISTS (
			SELECT FROM contests c
			JOIN participant_members m ON m.contest_id = ANY (c.admits)
			JOIN participants earlier ON earlier.id = m.participant_id
			WHERE c.id = $1 AND m.user_id = $2 AND earlier.qualified
		)`, contestID, userID)
}

// Viewer is a user with their ties to a contest.
type Viewer struct {
	User
	Ties access.Ties
}

// Viewers reads some users afresh, and leaves out those who are disabled.
func (s *Store) Viewers(ctx context.Context, contestID int64, userIDs []int64) ([]Viewer, error) {
	return all[Viewer](ctx, s.pool, `
		SELECT u.id, u.username, u.role, to_json(ties) AS ties
		FROM contests c, users u, LATERAL (`+selectTies+`) AS ties
		WHERE c.id = $1 AND u.id = ANY ($2) AND NOT u.disabled`,
		contestID, userIDs)
}
