package store

import (
	"context"
	"time"
)

// Message is a clarification, or an announcement, which has only an answer.
type Message struct {
	ID               int64
	AskerID          int64 // or 0
	Asker            string
	Problem          string
	Question, Answer string
	Public           bool
	Revision         int64
	CreatedAt        time.Time
}

// nextRevision starts a statement that has the contest as $1.
const nextRevision = `WITH bumped AS (UPDATE contests SET revision = revision + 1 WHERE id = $1 RETURNING revision) `

// AddMessage returns ErrNotFound if the asker has as many unanswered questions as they may.
func (s *Store) AddMessage(ctx context.Context, contestID int64, m Message, maxUnanswered int) (int64, error) {
	return value[int64](ctx, s.pool, nextRevision+`
		INSERT INTO messages (contest_id, asker_id, problem, question, answer, public, revision)
		SELECT $1, nullif($2::bigint, 0), $3, $4, $5, $6, revision FROM bumped
		WHERE (SELECT count(*) FROM messages WHERE contest_id = $1 AND asker_id = $2 AND answer = '') < $7 RETURNING id`,
		contestID, m.AskerID, m.Problem, m.Question, m.Answer, m.Public, maxUnanswered)
}

// Answer sets or corrects a message's answer. An announcement stays public.
func (s *Store) Answer(ctx context.Context, contestID, id int64, answer string, public bool) error {
	_, err := value[int64](ctx, s.pool, nextRevision+`
		UPDATE messages SET answer = $3, public = $4 OR asker_id IS NULL, revision = (SELECT revision FROM bumped) WHERE contest_id = $1 AND id = $2 RETURNING id`,
		contestID, id, answer, public)
	return err
}

const selectMessages = `
	SELECT m.id, coalesce(m.asker_id, 0), coalesce(u.username, ''), m.problem, m.question, m.answer, m.public, m.revision, m.created_at
	FROM messages m LEFT JOIN users u ON u.id = m.asker_id WHERE m.contest_id = $1 `

// Messages lists those with IDs below before, newest first: all, or those that are public or one user's.
func (s *Store) Messages(ctx context.Context, contestID, userID int64, everyones bool, before int64, limit int) ([]Message, error) {
	return all[Message](ctx, s.pool, selectMessages+`AND ($3 OR m.public OR m.asker_id = $2) AND m.id < $4 ORDER BY m.id DESC LIMIT $5`,
		contestID, userID, everyones, before, limit)
}

// LatestMessages lists those that changed last, newest first: all, or the answers that are public or one user's.
func (s *Store) LatestMessages(ctx context.Context, contestID, userID int64, everyones bool, limit int) ([]Message, error) {
	return all[Message](ctx, s.pool, selectMessages+`AND ($3 OR m.answer <> '' AND (m.public OR m.asker_id = $2)) ORDER BY m.revision DESC LIMIT $4`,
		contestID, userID, everyones, limit)
}

// MessagesBetween lists those that changed after one revision and up to another, in that order.
func (s *Store) MessagesBetween(ctx context.Context, contestID, after, upTo int64) ([]Message, error) {
	return all[Message](ctx, s.pool, selectMessages+`AND m.revision > $2 AND m.revision <= $3 ORDER BY m.revision`, contestID, after, upTo)
}
