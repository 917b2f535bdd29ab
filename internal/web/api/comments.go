package api

import (
	"net/http"

	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerComments() {
	const comments = "/classes/{slug}/submissions/{id}/comments"
	route(s, guarded(get(comments, "list-comments")), s.listComments)
	route(s, guarded(post(comments, "add-comment", http.StatusCreated)), s.addComment)
	routeAction(s, guarded(remove(comments+"/{comment}", "delete-comment")), s.deleteComment)
}

// ClassSubmissionPath names a submission to one of a class's contests.
type ClassSubmissionPath struct {
	SlugPath
	IDPath
}

func newComment(comment store.Comment) wire.Comment {
	return wire.Comment{
		ID:         httpx.FormatID(comment.ID),
		NewComment: wire.NewComment{Text: comment.Text, Line: comment.Line},
		Author:     comment.Author,
		CreatedAt:  comment.CreatedAt.UTC(),
	}
}

func (s server) listComments(r request, in *ClassSubmissionPath) (wire.List[wire.Comment], error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Comment]{}, err
	}
	submission, err := s.site.Grades.Submission(r.ctx, class, in.id())
	if err != nil {
		return wire.List[wire.Comment]{}, err
	}
	comments, err := s.site.Grades.Comments(r.ctx, submission)
	if err != nil {
		return wire.List[wire.Comment]{}, err
	}
	return listOf(comments, newComment), nil
}

type addCommentInput struct {
	ClassSubmissionPath
	Body wire.NewComment
}

func (s server) addComment(r request, in *addCommentInput) (wire.Comment, error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Comment{}, err
	}
	comment, err := s.site.Grades.Comment(r.ctx, class, in.id(), in.Body.Line, in.Body.Text)
	if err != nil {
		return wire.Comment{}, err
	}
	return newComment(comment), nil
}

type deleteCommentInput struct {
	ClassSubmissionPath
	Comment string `path:"comment"`
}

func (s server) deleteComment(r request, in *deleteCommentInput) error {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return err
	}
	return s.site.Grades.DeleteComment(r.ctx, class, in.id(), httpx.ParseID(in.Comment))
}
