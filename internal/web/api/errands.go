package api

import (
	"net/http"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/site/errands"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerErrands() {
	route(s, guarded(get("/contests/{slug}/balloons", "list-balloons")), s.listBalloons)
	route(s, guarded(patch("/contests/{slug}/balloons/{id}", "move-balloon")), s.moveBalloon)
	route(s, guarded(roomy(post("/contests/{slug}/printouts", "print", http.StatusCreated))), s.addPrintout)
	route(s, guarded(get("/contests/{slug}/printouts", "list-printouts")), s.listPrintouts)
	route(s, guarded(get("/contests/{slug}/printouts/{id}", "get-printout")), s.getPrintout)
	route(s, guarded(patch("/contests/{slug}/printouts/{id}", "move-printout")), s.movePrintout)
}

type listErrandsInput struct {
	SlugPath
	PageQuery
	State contest.ErrandState `query:"state" enum:"waiting,taken,delivered"`
}

func (in *listErrandsInput) leavesOut(errand contest.Errand) bool {
	return in.State != "" && errand.State != in.State
}

type moveErrandInput struct {
	ItemPath
	Body wire.ErrandMove
}

func newErrand(id string, to contest.Recipient, errand contest.Errand) wire.Errand {
	return wire.Errand{
		ID:      id,
		Entrant: to.Entrant,
		School:  to.School,
		Seat:    to.Seat,
		State:   errand.State,
		Runner:  errand.Runner,
	}
}

func (s server) listBalloons(r request, in *listErrandsInput) (wire.List[wire.Balloon], error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Balloon]{}, err
	}
	balloons, err := s.site.Errands.Balloons(r.ctx, c)
	if err != nil {
		return wire.List[wire.Balloon]{}, err
	}
	balloons = slices.DeleteFunc(balloons, func(b errands.Balloon) bool { return in.leavesOut(b.Errand) })
	page, err := paging.Of(in.page(), balloons)
	if err != nil {
		return wire.List[wire.Balloon]{}, err
	}
	return pageOf(page, newBalloon), nil
}

func (s server) moveBalloon(r request, in *moveErrandInput) (wire.Balloon, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Balloon{}, err
	}
	balloon, err := s.site.Errands.MoveBalloon(r.ctx, c, in.ID, in.Body.State)
	if err != nil {
		return wire.Balloon{}, err
	}
	return newBalloon(balloon), nil
}

func newBalloon(b errands.Balloon) wire.Balloon {
	return wire.Balloon{
		Errand:  newErrand(b.ID(), b.Recipient, b.Errand),
		Problem: b.Problem.Slug,
		Label:   b.Label,
		Colour:  b.Problem.Colour,
		Minute:  b.Minute,
		First:   b.First,
		Revoked: b.Revoked,
	}
}

type printInput struct {
	SlugPath
	Body wire.PrintRequest
}

func (s server) addPrintout(r request, in *printInput) (wire.Printout, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Printout{}, err
	}
	var printout store.Printout
	switch {
	case in.Body.Submission == "":
		printout, err = s.site.Errands.Print(r.ctx, c, in.Body.Name, []byte(in.Body.Source))
	case in.Body.Source == "":
		printout, err = s.site.Errands.PrintSubmission(r.ctx, c, httpx.ParseID(in.Body.Submission))
	default:
		err = refusal.Invalid("source_or_submission")
	}
	if err != nil {
		return wire.Printout{}, err
	}
	return newPrintout(printout), nil
}

func (s server) listPrintouts(r request, in *listErrandsInput) (wire.List[wire.Printout], error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Printout]{}, err
	}
	printouts, err := s.site.Errands.Printouts(r.ctx, c)
	if err != nil {
		return wire.List[wire.Printout]{}, err
	}
	printouts = slices.DeleteFunc(printouts, func(p store.Printout) bool { return in.leavesOut(p.Errand) })
	page, err := paging.Of(in.page(), printouts)
	if err != nil {
		return wire.List[wire.Printout]{}, err
	}
	return pageOf(page, newPrintout), nil
}

func (s server) getPrintout(r request, in *ItemPath) (wire.Printout, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Printout{}, err
	}
	printout, err := s.site.Errands.Printout(r.ctx, c, in.id())
	if err != nil {
		return wire.Printout{}, err
	}
	out := newPrintout(printout)
	out.Source, err = s.site.Errands.Text(r.ctx, printout)
	return out, err
}

func (s server) movePrintout(r request, in *moveErrandInput) (wire.Printout, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Printout{}, err
	}
	printout, err := s.site.Errands.MovePrintout(r.ctx, c, in.id(), in.Body.State)
	if err != nil {
		return wire.Printout{}, err
	}
	return newPrintout(printout), nil
}

func newPrintout(p store.Printout) wire.Printout {
	return wire.Printout{
		Errand:    newErrand(httpx.FormatID(p.ID), p.Recipient, p.Errand),
		User:      p.Sender,
		Name:      p.Name,
		Pages:     p.Pages,
		CreatedAt: p.CreatedAt.UTC(),
	}
}
