package api

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/web/wire"
)

func (s server) registerContests() {
	route(s, get("/contests", "list-contests"), s.listContests)
	route(s, get("/contests/{slug}", "get-contest"), s.getContest)
	create := guarded(post("/contests", "create-contest", http.StatusCreated))
	route(s, create, s.createContest)
	change := guarded(patch("/contests/{slug}", "change-contest"))
	route(s, change, s.changeContest)
	for _, action := range s.site.Contests.Actions() {
		route(s, guarded(post("/contests/{slug}/"+action.Name, action.Name, http.StatusOK)), s.actOnContest(action))
	}

	listFormats(s.OpenAPI().Components.Schemas.SchemaFromRef(schemaRef[wire.Contest](s).Ref))
	wholeForm := schemaCopy[wire.ContestForm](s)
	listFormats(wholeForm)
	s.describeBody(create, gin.MIMEJSON, wholeForm)
	partOfForm := *wholeForm
	partOfForm.Required = nil
	s.describeBody(change, gin.MIMEJSON, &partOfForm)
}

// listFormats documents those that are registered, as the choices of a schema's format.
func listFormats(schema *huma.Schema) {
	schema.Properties["format"].Enum = jsonList(contest.Formats(), func(f contest.Format) any { return string(f) })
}

func (r request) newContest(c access.Contest) wire.Contest {
	out := wire.Contest{
		ContestForm: newContestForm(contests.FormOf(c)),
		Now:         c.Now.UTC(),
		Frozen:      c.Frozen(),
		Finalised:   c.Finalised,
		Virtual:     newVirtualEntry(c),
		OverAt:      c.LastEnd().UTC(),
		OpenSectors: c.OpenSectors,
		Role:        string(c.Role),
	}
	if p := c.Participant; p != nil {
		out.Own = new(ownEntry(c.Actor, *p))
		out.Own.EntryClock = newEntryClock(c, *p)
	}
	out.Warnings = r.worded(contests.Warnings(c))
	return out
}

func (s server) listContests(r request, in *PageQuery) (wire.List[wire.Contest], error) {
	page, err := s.site.Contests.List(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.Contest]{}, err
	}
	return pageOf(page, r.newContest), nil
}

func (s server) getContest(r request, in *SlugPath) (wire.Contest, error) {
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(r, c)
}

func (s server) createContest(r request, _ *noInput) (wire.Contest, error) {
	c, err := s.site.Contests.Create(r.ctx, r.actor, r.readContestForm)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(r, c)
}

func (s server) changeContest(r request, in *SlugPath) (wire.Contest, error) {
	c, err := s.site.Contests.Update(r.ctx, r.actor, in.Slug, r.readContestForm)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(r, c)
}

func (s server) actOnContest(action contests.Action) func(request, *SlugPath) (wire.Contest, error) {
	return func(r request, in *SlugPath) (wire.Contest, error) {
		if err := action.Do(r.ctx, r.actor, in.Slug); err != nil {
			return wire.Contest{}, err
		}
		return s.getContest(r, in)
	}
}

// readContestForm changes only the fields that the request's body has.
func (r request) readContestForm(form *contests.Form) error {
	isNew := form.Slug == ""
	body := newContestForm(*form)
	// Decoding into the old sectors would let a new problem keep the weight of the one in its place.
	oldSectors := body.Sectors
	body.Sectors = nil
	given, err := readJSONFields(r.Request, &body)
	if err != nil {
		return err
	}
	if body.Sectors == nil {
		body.Sectors = oldSectors
	}
	*form = formOf(body)
	if isNew && given["upsolve"] == nil {
		form.Upsolve = form.UsuallyUpsolves()
	}
	return nil
}

func newContestForm(form contests.Form) wire.ContestForm {
	newProblem := func(p contests.ProblemForm) wire.ProblemForm { return wire.ProblemForm(p) }
	newSector := func(sector contests.SectorForm) wire.SectorForm {
		return wire.SectorForm{Name: sector.Name, Problems: jsonList(sector.Problems, newProblem)}
	}
	return wire.ContestForm{
		Slug:         form.Slug,
		Title:        form.Title,
		Format:       form.Format,
		StartsAt:     form.StartsAt,
		EndsAt:       form.EndsAt,
		FreezeAt:     form.FreezeAt,
		Draft:        form.Draft,
		Qualify:      form.Qualify,
		Base:         form.Base,
		Entry:        form.Entry,
		Languages:    form.Languages,
		TimeFactors:  form.TimeFactors,
		TestsInOrder: form.TestsInOrder,
		FullFeedback: form.FullFeedback,
		Hints:        form.Hints,
		Printing:     form.Printing,
		Excludes:     form.Excludes,
		Admits:       form.Admits,
		Sectors:      jsonList(form.Sectors, newSector),

		PenaltyMinutes: form.PenaltyMinutes,
		Board:          form.Board,
		WindowMinutes:  form.WindowMinutes,
		Upsolve:        form.Upsolve,
		Medals:         wire.Medals(form.Medals),

		Class:      form.Class,
		LateUntil:  form.LateUntil,
		LateShare:  form.LateShare,
		StarsCount: form.StarsCount,
	}
}

func formOf(body wire.ContestForm) contests.Form {
	problemOf := func(p wire.ProblemForm) contests.ProblemForm { return contests.ProblemForm(p) }
	sectorOf := func(sector wire.SectorForm) contests.SectorForm {
		return contests.SectorForm{Name: sector.Name, Problems: jsonList(sector.Problems, problemOf)}
	}
	return contests.Form{
		Slug:         body.Slug,
		Title:        body.Title,
		Format:       body.Format,
		StartsAt:     body.StartsAt,
		EndsAt:       body.EndsAt,
		FreezeAt:     body.FreezeAt,
		Draft:        body.Draft,
		Qualify:      body.Qualify,
		Base:         body.Base,
		Entry:        body.Entry,
		Languages:    body.Languages,
		TimeFactors:  body.TimeFactors,
		TestsInOrder: body.TestsInOrder,
		FullFeedback: body.FullFeedback,
		Hints:        body.Hints,
		Printing:     body.Printing,
		Excludes:     body.Excludes,
		Admits:       body.Admits,
		Sectors:      jsonList(body.Sectors, sectorOf),

		PenaltyMinutes: body.PenaltyMinutes,
		Board:          body.Board,
		WindowMinutes:  body.WindowMinutes,
		Upsolve:        body.Upsolve,
		Medals:         contests.MedalsForm(body.Medals),

		Class:      body.Class,
		LateUntil:  body.LateUntil,
		LateShare:  body.LateShare,
		StarsCount: body.StarsCount,
	}
}
