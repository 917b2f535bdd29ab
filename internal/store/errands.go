package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

const (
	// errandColumns are those of a contest.Errand, for a row e of balloons or printouts.
	errandColumns = `e.state, coalesce(e.runner_id, 0) AS runner_id, e.moved_at,
		coalesce((SELECT username FROM users WHERE id = e.runner_id), '') AS runner`
	// recipientColumns are those of a contest.Recipient, for a query with joinRecipient.
	recipientColumns = `e.participant_id, coalesce(pt.team_name, nullif(member.name, ''), member.username) AS entrant,
		CASE WHEN pt.team_name IS NULL THEN member.school ELSE pt.school END AS school, pt.seat`
	joinRecipient = `
		JOIN participants pt ON pt.id = e.participant_id
		CROSS JOIN LATERAL (
			SELECT u.* FROM participant_members JOIN users u ON u.id = user_id WHERE participant_id = pt.id LIMIT 1
		) member `
)

// ErrandMove returns an errand as it is to become. Nobody else changes it meanwhile.
type ErrandMove func(contest.Errand) (contest.Errand, error)

// TakenBalloon is one that has been taken or delivered.
type TakenBalloon struct {
	contest.Recipient
	contest.Errand
	ProblemID int64
}

// TakenBalloons lists a contest's.
func (s *Store) TakenBalloons(ctx context.Context, contestID int64) ([]TakenBalloon, error) {
	return all[TakenBalloon](ctx, s.pool, `
		SELECT e.problem_id, `+errandColumns+`, `+recipientColumns+` FROM balloons e`+joinRecipient+`
		WHERE e.contest_id = $1 AND e.state <> 'waiting' ORDER BY e.moved_at`, contestID)
}

// MoveBalloon changes a participant's for a problem.
func (s *Store) MoveBalloon(
	ctx context.Context, contestID, participantID, problemID int64, move ErrandMove,
) (moved contest.Errand, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		err := exec(ctx, tx, `
			INSERT INTO balloons (participant_id, problem_id, contest_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			participantID, problemID, contestID)
		if err != nil {
			return err
		}
		const row = `e.participant_id = $1 AND e.problem_id = $2`
		moved, err = moveErrand(ctx, tx, "balloons", row, [2]int64{participantID, problemID}, move)
		return err
	})
	return moved, err
}

// moveErrand takes a condition on a row e, with its two parameters.
func moveErrand(
	ctx context.Context, tx pgx.Tx, table, row string, key [2]int64, move ErrandMove,
) (contest.Errand, error) {
	// The lock comes in a statement of its own, so that the runner's name is read as it stands after the wait.
	if err := exec(ctx, tx, `SELECT FROM `+table+` e WHERE `+row+` FOR UPDATE`, key[0], key[1]); err != nil {
		return contest.Errand{}, err
	}
	old, err := one[contest.Errand](ctx, tx, `SELECT `+errandColumns+` FROM `+table+` e WHERE `+row, key[0], key[1])
	if err != nil {
		return contest.Errand{}, err
	}
	moved, err := move(old)
	if err != nil {
		return contest.Errand{}, err
	}
	return one[contest.Errand](ctx, tx, `
		UPDATE `+table+` e SET state = $3, runner_id = $4, moved_at = now() WHERE `+row+` RETURNING `+errandColumns,
		key[0], key[1], moved.State, orNull(moved.RunnerID))
}

// Printout is a text that a participant has asked for on paper.
type Printout struct {
	ID int64
	contest.Recipient
	contest.Errand
	Sender    string // a username, or "" if the account has gone
	Name      string
	Pages     int
	CreatedAt time.Time
}

const selectPrintouts = `
	SELECT e.id, e.name, e.pages, e.created_at, ` + errandColumns + `, ` + recipientColumns + `,
		coalesce((SELECT username FROM users WHERE id = e.user_id), '') AS sender
	FROM printouts e` + joinRecipient + `WHERE e.contest_id = $1 `

// Printouts lists those of a participant, or with 0 of all, oldest first. What a disqualified one has sent is left
// out until a runner has taken it.
func (s *Store) Printouts(ctx context.Context, contestID, participantID int64) ([]Printout, error) {
	if participantID != 0 {
		return all[Printout](ctx, s.pool, selectPrintouts+`AND e.participant_id = $2 ORDER BY e.id`,
			contestID, participantID)
	}
	return all[Printout](ctx, s.pool, selectPrintouts+`
		AND (NOT pt.disqualified OR e.state <> 'waiting') ORDER BY e.id`, contestID)
}

// Printout finds one.
func (s *Store) Printout(ctx context.Context, contestID, id int64) (Printout, error) {
	return one[Printout](ctx, s.pool, selectPrintouts+`AND e.id = $2`, contestID, id)
}

// PrintoutText is what is to be printed.
func (s *Store) PrintoutText(ctx context.Context, id int64) (string, error) {
	return value[string](ctx, s.pool, `SELECT text FROM printouts WHERE id = $1`, id)
}

// NewPrintout is one to be stored.
type NewPrintout struct {
	ContestID     int64
	ParticipantID int64
	UserID        int64
	Name          string
	Text          string
	Pages         int
}

// PrintUse is what a participant has asked for so far.
type PrintUse struct {
	Undelivered int
	Pages       int
}

// AddPrintout stores one unless check returns an error. If the same text is already on its way to the participant,
// it returns that one's ID instead.
func (s *Store) AddPrintout(ctx context.Context, n NewPrintout, check func(PrintUse) error) (id int64, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		// Teammates take turns, which makes the counts exact.
		err := exec(ctx, tx, `SELECT FROM participants WHERE id = $1 FOR NO KEY UPDATE`, n.ParticipantID)
		if err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			SELECT id FROM printouts WHERE participant_id = $1 AND state <> 'delivered' AND text = $2 LIMIT 1`,
			n.ParticipantID, n.Text)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		use, err := one[PrintUse](ctx, tx, `
			SELECT count(*) FILTER (WHERE state <> 'delivered') AS undelivered, coalesce(sum(pages), 0) AS pages
			FROM printouts WHERE participant_id = $1`, n.ParticipantID)
		if err != nil {
			return err
		}
		if err := check(use); err != nil {
			return err
		}
		id, err = value[int64](ctx, tx, `
			INSERT INTO printouts (contest_id, participant_id, user_id, name, text, pages)
			VALUES ($1, $2, $3, $4, $5, $6) RETURNING id`,
			n.ContestID, n.ParticipantID, n.UserID, n.Name, n.Text, n.Pages)
		return err
	})
	return id, err
}

// MovePrintout changes one.
func (s *Store) MovePrintout(ctx context.Context, contestID, id int64, move ErrandMove) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		_, err := moveErrand(ctx, tx, "printouts", `e.contest_id = $1 AND e.id = $2`, [2]int64{contestID, id}, move)
		return err
	})
}
