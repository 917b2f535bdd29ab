package store

import (
	"context"
	"errors"

	"quarry/internal/contest"
)

// withNextRevision starts a statement on the contest @contest, whose new revision is then in raised.
const withNextRevision = `
	WITH raised AS (UPDATE contests SET revision = revision + 1 WHERE id = @contest RETURNING revision) `

// AddAnnouncement returns its ID. problem is a slug, or "".
func (s *Store) AddAnnouncement(ctx context.Context, contestID int64, problem, text string) (int64, error) {
	return value[int64](ctx, s.pool, withNextRevision+`
		INSERT INTO messages (contest_id, problem, question, answer, public, revision)
		SELECT @contest, @problem, '', @text, true, revision FROM raised
		RETURNING id`,
		named{"contest": contestID, "problem": problem, "text": text})
}

// AddQuestion returns its ID, or ErrTooManyPending if the asker has as many unanswered as they may.
func (s *Store) AddQuestion(ctx context.Context, contestID int64, m contest.Message, maxUnanswered int) (int64, error) {
	id, err := value[int64](ctx, s.pool, withNextRevision+`
		INSERT INTO messages (contest_id, asker_id, problem, question, answer, public, revision)
		SELECT @contest, @asker, @problem, @question, '', false, revision FROM raised
		WHERE (SELECT count(*) FROM messages m WHERE contest_id = @contest AND `+isAskersOwn+` AND answer = '') < @most
		RETURNING id`,
		named{
			"contest":  contestID,
			"asker":    m.AskerID,
			"problem":  m.Problem,
			"question": m.Question,
			"most":     maxUnanswered,
		})
	if errors.Is(err, ErrNotFound) {
		return 0, ErrTooManyPending
	}
	return id, err
}

// Answer sets or corrects a message's answer, and returns ErrChanged if that is no longer the one in old. An
// announcement stays public. An answer that ceases to be is withdrawn from all but its asker.
func (s *Store) Answer(ctx context.Context, contestID int64, old contest.Message, answer string, public bool) error {
	_, err := value[int64](ctx, s.pool, withNextRevision+`, answered AS (
			UPDATE messages
			SET answer = @answer, public = @public OR asker_id IS NULL, revision = (SELECT revision FROM raised),
				answered_at = now()
			WHERE contest_id = @contest AND id = @id AND answer = @old_answer
			RETURNING id, public, revision
		), withdrawn AS (
			INSERT INTO withdrawn_messages (id, contest_id, revision)
			SELECT id, @contest, revision FROM answered WHERE @was_public AND NOT public
			ON CONFLICT (id) DO UPDATE SET revision = excluded.revision
		)
		SELECT id FROM answered`,
		named{
			"contest":    contestID,
			"id":         old.ID,
			"old_answer": old.Answer,
			"was_public": old.Public,
			"answer":     answer,
			"public":     public,
		})
	if errors.Is(err, ErrNotFound) {
		return ErrChanged
	}
	return err
}

// WithdrawAnnouncement deletes one.
func (s *Store) WithdrawAnnouncement(ctx context.Context, contestID, id int64) error {
	// The condition on raised makes this lock the contest's row before the message's, as Answer does.
	_, err := value[int64](ctx, s.pool, withNextRevision+`, deleted AS (
			DELETE FROM messages
			WHERE contest_id = @contest AND id = @id AND EXISTS (SELECT FROM raised)
			RETURNING id
		)
		INSERT INTO withdrawn_messages (id, contest_id, revision) SELECT id, @contest, revision FROM deleted, raised
		RETURNING id`,
		named{"contest": contestID, "id": id})
	return err
}

// WithdrawnBetween lists the IDs of those that were withdrawn after one revision and up to another.
func (s *Store) WithdrawnBetween(ctx context.Context, contestID, after, upTo int64) ([]int64, error) {
	return column[int64](ctx, s.pool, `
		SELECT id FROM withdrawn_messages WHERE contest_id = $1 AND revision > $2 AND revision <= $3 ORDER BY revision`,
		contestID, after, upTo)
}

// CountUnanswered counts a contest's questions.
func (s *Store) CountUnanswered(ctx context.Context, contestID int64) (int, error) {
	return value[int](ctx, s.pool, `SELECT count(*) FROM messages WHERE contest_id = $1 AND answer = ''`, contestID)
}

// isAskersOwn is true of a message m of the contest @contest that @asker or one of their teammates has asked.
const isAskersOwn = `m.asker_id = ANY (@asker::bigint || ARRAY (
	SELECT mate.user_id FROM participant_members own JOIN participant_members mate USING (participant_id)
	WHERE own.contest_id = @contest AND own.user_id = @asker))`

const messageColumns = `
	m.id, coalesce(m.asker_id, 0) AS asker_id, coalesce(u.username, '') AS asker,
		m.problem, m.question, m.answer, m.public, m.created_at,
		ARRAY (
			SELECT mate.user_id FROM participant_members own JOIN participant_members mate USING (participant_id)
			WHERE own.contest_id = m.contest_id AND own.user_id = m.asker_id AND mate.user_id <> m.asker_id
		) AS teammates`

const (
	ofContest      = ` m LEFT JOIN users u ON u.id = m.asker_id WHERE m.contest_id = @contest `
	selectMessages = `SELECT ` + messageColumns + ` FROM messages` + ofContest
	// The OFFSET leaves Postgres no plan but these two look-ups, which pass over no other entrant's questions.
	selectAskersMessages = `SELECT ` + messageColumns + ` FROM (
		SELECT * FROM messages WHERE contest_id = @contest AND public
		UNION ALL SELECT * FROM messages m WHERE contest_id = @contest AND NOT public AND ` + isAskersOwn + `
		OFFSET 0)` + ofContest
)

// Message finds one of a contest's.
func (s *Store) Message(ctx context.Context, contestID, id int64) (contest.Message, error) {
	return one[contest.Message](ctx, s.pool, selectMessages+`AND m.id = @id`, named{"contest": contestID, "id": id})
}

// MessageFilter covers a contest's public messages and one user's own, or else all of them.
type MessageFilter struct {
	ContestID int64
	AskerID   int64
	All       bool
}

// query is selectMessages for those that the filter covers, with its arguments.
func (f MessageFilter) query(limit int) (string, named) {
	args := named{"contest": f.ContestID, "limit": limit}
	if f.All {
		return selectMessages, args
	}
	args["asker"] = f.AskerID
	return selectAskersMessages, args
}

// Messages lists those with IDs below before, newest first.
func (s *Store) Messages(
	ctx context.Context, f MessageFilter, onlyUnanswered bool, before int64, limit int,
) ([]contest.Message, error) {
	query, args := f.query(limit)
	args["only_unanswered"] = onlyUnanswered
	args["before"] = before
	return all[contest.Message](ctx, s.pool, query+`
		AND m.id < @before AND (m.answer = '' OR NOT @only_unanswered) ORDER BY m.id DESC LIMIT @limit`, args)
}

// LatestMessages lists those that changed last, newest first. Only All has unanswered questions.
func (s *Store) LatestMessages(ctx context.Context, f MessageFilter, limit int) ([]contest.Message, error) {
	query, args := f.query(limit)
	args["all"] = f.All
	return all[contest.Message](ctx, s.pool, query+`
		AND (@all OR m.answer <> '') ORDER BY m.revision DESC LIMIT @limit`, args)
}

// MessagesBetween lists those that changed after one revision and up to another, in that order.
func (s *Store) MessagesBetween(ctx context.Context, contestID, after, upTo int64) ([]contest.Message, error) {
	return all[contest.Message](ctx, s.pool, selectMessages+`
		AND m.revision > @after AND m.revision <= @up_to ORDER BY m.revision`,
		named{"contest": contestID, "after": after, "up_to": upTo})
}
