package grades

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// MaxComment is in characters.
const MaxComment = 4000

var errNoComment = refusal.NotFound("no_comment")

// Submission finds one that was sent to a class's contest. Only its author and the class's staff may read it.
func (s *Service) Submission(ctx context.Context, class access.Class, id int64) (submissions.Submission, error) {
	submission, err := s.Submissions.Get(ctx, class.Actor, id)
	if err != nil {
		return submissions.Submission{}, err
	}
	if entry := submission.Facts.Entry; entry == nil || entry.ClassID != class.ID {
		return submissions.Submission{}, refusal.NotFound("no_submission")
	}
	return submission, nil
}

// Comments are for whoever may read the submission. One outside a class has none.
func (s *Service) Comments(ctx context.Context, submission submissions.Submission) ([]store.Comment, error) {
	if entry := submission.Facts.Entry; entry == nil || entry.ClassID == 0 {
		return nil, nil
	}
	return s.Store.Comments(ctx, submission.ID)
}

// Comment is for staff. A line of 0 is the whole submission.
func (s *Service) Comment(
	ctx context.Context, class access.Class, submissionID int64, line int, text string,
) (store.Comment, error) {
	if err := class.CheckStaff(); err != nil {
		return store.Comment{}, err
	}
	submission, err := s.Submission(ctx, class, submissionID)
	if err != nil {
		return store.Comment{}, err
	}
	text, err = refusal.CleanText("text", text, MaxComment)
	if err != nil {
		return store.Comment{}, err
	}
	if err := s.checkLine(ctx, submission, line); err != nil {
		return store.Comment{}, err
	}
	comment, err := s.Store.AddComment(ctx, store.NewComment{
		SubmissionID: submission.ID,
		StudentID:    submission.Facts.UserID,
		AuthorID:     class.Actor.ID,
		Line:         line,
		Text:         text,
	})
	switch {
	case errors.Is(err, store.ErrTooManyComments):
		return store.Comment{}, refusal.Conflict("too_many_comments", "Max", store.MaxComments)
	case errors.Is(err, store.ErrNotFound):
		return store.Comment{}, refusal.NotFound("no_submission")
	case err != nil:
		return store.Comment{}, err
	}
	s.recordComment(ctx, class, "comment", submission, comment)
	return comment, nil
}

func (s *Service) checkLine(ctx context.Context, submission submissions.Submission, line int) error {
	if line == 0 {
		return nil
	}
	lines := 0
	if !submission.IsAnswers() {
		source, err := s.Submissions.Source(ctx, submission)
		if err != nil {
			return err
		}
		lines = 1 + strings.Count(strings.TrimSuffix(source.Text(), "\n"), "\n")
	}
	if line < 0 || line > lines {
		return refusal.Invalid("no_such_line", "Lines", lines)
	}
	return nil
}

// DeleteComment is for its author, and for the class's teachers. Its text stays in the audit log.
func (s *Service) DeleteComment(ctx context.Context, class access.Class, submissionID, id int64) error {
	if err := class.CheckStaff(); err != nil {
		return err
	}
	submission, err := s.Submission(ctx, class, submissionID)
	if err != nil {
		return err
	}
	comments, err := s.Comments(ctx, submission)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(comments, func(comment store.Comment) bool { return comment.ID == id })
	if i < 0 {
		return errNoComment
	}
	if !class.IsTeacher() && comments[i].AuthorID != class.Actor.ID {
		return refusal.Forbidden("not_your_comment")
	}
	err = s.Store.DeleteComment(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return errNoComment
	}
	if err != nil {
		return err
	}
	s.recordComment(ctx, class, "delete comment", submission, comments[i])
	return nil
}

func (s *Service) recordComment(
	ctx context.Context, class access.Class, action string, submission submissions.Submission, comment store.Comment,
) {
	facts := []changes.Change{changes.Set("user", submission.Username), changes.Set("text", comment.Text)}
	s.Audit.RecordChanges(ctx, class.Actor, action, strconv.FormatInt(submission.ID, 10), comment.Text, facts)
}
