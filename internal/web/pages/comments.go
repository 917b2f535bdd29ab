package pages

import (
	"cmp"
	"strconv"
	"strings"

	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// shownComment is a comment, with the line that it is about.
type shownComment struct {
	store.Comment
	Quoted string
}

func (s *Server) addComments(v *visit, page *submissionPage) error {
	comments, err := s.site.Grades.Comments(v.ctx, page.Submission)
	if err != nil || len(comments) == 0 {
		return err
	}
	lines := strings.Split(page.Source, "\n")
	for _, comment := range comments {
		shown := shownComment{Comment: comment}
		if comment.Line > 0 && comment.Line <= len(lines) {
			shown.Quoted = strings.TrimSpace(lines[comment.Line-1])
		}
		page.Comments = append(page.Comments, shown)
	}
	return nil
}

func (s *Server) comment(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	line, err := strconv.Atoi(cmp.Or(strings.TrimSpace(v.PostForm("line")), "0"))
	if err != nil {
		return refusal.Invalid("bad_line")
	}
	if _, err := s.site.Grades.Comment(v.ctx, class, v.id(), line, v.PostForm("text")); err != nil {
		return err
	}
	v.confirm("comments.added")
	return v.redirect("/submissions/" + httpx.FormatID(v.id()))
}

func (s *Server) deleteComment(v *visit) error {
	class, err := s.visitClass(v)
	if err != nil {
		return err
	}
	if err := s.site.Grades.DeleteComment(v.ctx, class, v.id(), httpx.ParseID(v.Param("comment"))); err != nil {
		return err
	}
	v.confirm("comments.deleted")
	return v.redirect("/submissions/" + httpx.FormatID(v.id()))
}
