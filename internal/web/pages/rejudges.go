package pages

import (
	"quarry/internal/site/paging"
	"quarry/internal/site/rejudges"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func rejudgePath(id int64) string { return "/rejudges/" + httpx.FormatID(id) }

func (s *Server) rejudges(v *visit) error {
	page, err := s.site.Rejudges.List(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "rejudges", v.locale.Say("page.rejudges"), page)
}

// startRejudge always makes a preview, except to retry judge errors, which have nothing to lose.
func (s *Server) startRejudge(v *visit) error {
	errorsOnly := v.PostForm("errors") != ""
	request := rejudges.Request{
		Problem:    v.PostForm("problem"),
		Contest:    v.PostForm("contest"),
		ErrorsOnly: errorsOnly,
		Preview:    !errorsOnly,
	}
	if id := v.PostForm("submission"); id != "" {
		request.Submission = new(httpx.ParseID(id))
	}
	rejudge, err := s.site.Rejudges.Start(v.ctx, v.actor, request)
	if err != nil {
		return err
	}
	return v.redirect(rejudgePath(rejudge.ID))
}

type rejudgePage struct {
	paging.Page[store.Change]
	Rejudge store.Rejudge
}

func (s *Server) rejudge(v *visit) error {
	rejudge, err := s.site.Rejudges.Get(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	changes, err := s.site.Rejudges.Changes(v.ctx, v.actor, rejudge.ID, v.page())
	if err != nil {
		return err
	}
	v.waiting = rejudge.Pending > 0
	title := v.locale.Say("page.rejudge", "ID", rejudge.ID)
	return s.show(v, "rejudge", title, rejudgePage{Page: changes, Rejudge: rejudge})
}

func (s *Server) decideRejudge(v *visit) error {
	state := store.Dropped
	if v.PostForm("do") == "apply" {
		state = store.Applied
	}
	if _, err := s.site.Rejudges.Decide(v.ctx, v.actor, v.id(), state); err != nil {
		return err
	}
	return v.redirect(rejudgePath(v.id()))
}
