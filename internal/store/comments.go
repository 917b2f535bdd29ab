package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// MaxComments is for one submission.
const MaxComments = 100

// ErrTooManyComments refuses one more than MaxComments.
var ErrTooManyComments = errors.New("the submission has too many comments")

// Comment is what one of a class's staff has said of a submission.
type Comment struct {
	ID        int64
	Line      int // of the source, from 1; or 0
	Text      string
	AuthorID  int64  // 0 if the account has gone
	Author    string // their name or username
	CreatedAt time.Time
}

const selectComments = `
	SELECT k.id, k.line, k.text, coalesce(k.author_id, 0) AS author_id, ` + authorName + ` AS author, k.created_at
	FROM comments k LEFT JOIN users u ON u.id = k.author_id `

// Comments lists a submission's: those on the whole, and then those on each line, oldest first.
func (s *Store) Comments(ctx context.Context, submissionID int64) ([]Comment, error) {
	return all[Comment](ctx, s.pool, selectComments+`WHERE k.submission_id = $1 ORDER BY k.line, k.id`, submissionID)
}

// NewComment is one to be made.
type NewComment struct {
	SubmissionID int64
	StudentID    int64 // who sent the submission
	AuthorID     int64
	Line         int
	Text         string
}

// AddComment returns ErrNotFound if the submission has gone.
func (s *Store) AddComment(ctx context.Context, comment NewComment) (added Comment, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lockAsResult(ctx, tx, comment.StudentID); err != nil {
			return err
		}
		count, err := value[int](ctx, tx, `
			SELECT count(*) FROM comments WHERE submission_id = $1`, comment.SubmissionID)
		if err != nil {
			return err
		}
		if count >= MaxComments {
			return ErrTooManyComments
		}
		id, err := value[int64](ctx, tx, `
			INSERT INTO comments (submission_id, participant_id, author_id, line, text)
			SELECT id, participant_id, $2, $3, $4 FROM submissions WHERE id = $1 RETURNING id`,
			comment.SubmissionID, comment.AuthorID, comment.Line, comment.Text)
		if err != nil {
			return err
		}
		added, err = one[Comment](ctx, tx, selectComments+`WHERE k.id = $1`, id)
		return err
	})
	return added, err
}

// DeleteComment returns ErrNotFound if it has gone already.
func (s *Store) DeleteComment(ctx context.Context, id int64) error {
	_, err := value[int64](ctx, s.pool, `DELETE FROM comments WHERE id = $1 RETURNING id`, id)
	return err
}

// countComments has, by submission, how many there are on those of some participants.
func countComments(ctx context.Context, q querier, participantIDs []int64) (map[int64]int, error) {
	submissionIDs, err := column[int64](ctx, q, `
		SELECT submission_id FROM comments WHERE participant_id = ANY ($1)`, participantIDs)
	if err != nil {
		return nil, err
	}
	counts := map[int64]int{}
	for _, id := range submissionIDs {
		counts[id]++
	}
	return counts, nil
}
