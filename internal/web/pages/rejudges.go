package pages

import (
	"errors"
	"slices"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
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
		Problem:      v.PostForm("problem"),
		Contest:      v.PostForm("contest"),
		ErrorsOnly:   errorsOnly,
		Preview:      !errorsOnly,
		MayBeARepeat: true,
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
	// CannotApply is why the reader may not apply a preview, or nil.
	CannotApply *refusal.Error
	// OnlyReads marks a judge of its contest.
	OnlyReads bool
}

// briefOutcome is what the template "brief" is given.
type briefOutcome struct {
	store.Outcome
	// These say which of its details differ between the two sides of a change, and so are worth their room.
	ShowsPracticePoints bool
	ShowsGroups         bool
}

// Sides are the outcomes before and after a change.
func (rejudgePage) Sides(change store.Change) []briefOutcome {
	before := briefOutcome{
		Outcome:             change.Old,
		ShowsPracticePoints: change.Old.PracticePoints != change.New.PracticePoints,
		ShowsGroups:         !slices.EqualFunc(change.Old.Groups, change.New.Groups, scoresAlike),
	}
	after := before
	after.Outcome = change.New
	return []briefOutcome{before, after}
}

func scoresAlike(a, b result.GroupResult) bool { return a.Name == b.Name && a.Score == b.Score }

func (s *Server) rejudge(v *visit) error {
	rejudge, err := s.site.Rejudges.Get(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	changes, err := s.site.Rejudges.Changes(v.ctx, v.actor, rejudge, v.page())
	if err != nil {
		return err
	}
	page := rejudgePage{Page: changes, Rejudge: rejudge}
	page.OnlyReads = rejudge.ContestRole == access.Judge && !v.actor.IsAdmin()
	if rejudge.State == store.Held {
		err := s.site.Rejudges.CheckApply(v.ctx, v.actor, rejudge)
		if err != nil && !errors.As(err, &page.CannotApply) {
			return err
		}
	}
	v.waiting = rejudge.Pending > 0
	return s.show(v, "rejudge", v.locale.Say("page.rejudge", "ID", rejudge.ID), page)
}

func (s *Server) decideRejudge(v *visit) error {
	switch v.PostForm("do") {
	case "again":
		return s.previewAgain(v)
	case "apply":
		return s.decidePreview(v, store.Applied)
	default:
		return s.decidePreview(v, store.Dropped)
	}
}

// decidePreview answers a double click or a stale tab with the preview's page, which says what has become of it.
func (s *Server) decidePreview(v *visit, state store.RejudgeState) error {
	_, refused := s.site.Rejudges.Decide(v.ctx, v.actor, v.id(), state)
	if refused == nil {
		return v.redirect(rejudgePath(v.id()))
	}
	if !refusal.Is(refused, refusal.KindConflict) {
		return refused
	}
	rejudge, err := s.site.Rejudges.Get(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	if rejudge.State == state || rejudge.Stale {
		return v.redirect(rejudgePath(v.id()))
	}
	return refused
}

func (s *Server) previewAgain(v *visit) error {
	preview, err := s.site.Rejudges.PreviewAgain(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	return v.redirect(rejudgePath(preview.ID))
}
