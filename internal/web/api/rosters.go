package api

import (
	"net/http"

	"quarry/internal/site/accounts"
	"quarry/internal/site/enrolment"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerRosters() {
	files := []string{"file"}
	accountsOnly := guarded(post("/rosters", "upload-roster", http.StatusCreated))
	route(s, accountsOnly, func(r request, _ *noInput) (wire.Roster, error) {
		return s.uploadRoster(r, store.RosterTarget{})
	})
	s.describeForm(accountsOnly, rosterFields("contest"), files)

	intoClass := guarded(post("/classes/{slug}/import", "import-class", http.StatusCreated))
	route(s, intoClass, func(r request, in *SlugPath) (wire.Roster, error) {
		return s.uploadRoster(r, store.RosterTarget{Class: in.Slug})
	})
	s.describeForm(intoClass, rosterFields(), files)

	byClass := guarded(post("/classes/import", "import-classes", http.StatusCreated))
	route(s, byClass, func(r request, _ *noInput) (wire.Roster, error) {
		return s.uploadRoster(r, store.RosterTarget{ByClass: true})
	})
	s.describeForm(byClass, rosterFields(), files)

	ofTeams := guarded(post("/contests/{slug}/teams/rosters", "start-team-import", http.StatusAccepted))
	route(s, ofTeams, s.startTeamImport)
	s.describeForm(ofTeams, []string{"merge", "encoding"}, files)

	route(s, guarded(get("/rosters", "list-rosters")), s.listRosters)
	route(s, guarded(get("/rosters/{id}", "get-roster")), s.getRoster)
	route(s, guarded(patch("/rosters/{id}", "change-roster")), s.changeRoster)
	route(s, guarded(post("/rosters/{id}/apply", "apply-roster", http.StatusAccepted)), s.applyRoster)
	routeAction(s, guarded(remove("/rosters/{id}", "delete-roster")), s.deleteRoster)
}

// rosterFields are those of a form with a roster, and some more.
func rosterFields(more ...string) []string {
	return append(more, "apply", "encoding", "column", "headerless", "fill_down", "leave_out")
}

func readRosterForm(r request) (httpx.RosterForm, error) {
	if err := httpx.ParseForm(r.Request); err != nil {
		return httpx.RosterForm{}, err
	}
	return httpx.FormRoster(r.Context)
}

func (s server) uploadRoster(r request, target store.RosterTarget) (wire.Roster, error) {
	form, err := readRosterForm(r)
	if err != nil {
		return wire.Roster{}, err
	}
	target.Contests = form.Contests
	upload, err := s.site.Enrolment.Add(r.ctx, r.actor, target, form.Request)
	if err != nil {
		return wire.Roster{}, err
	}
	if form.Apply {
		return s.startImport(r, upload.ID, "")
	}
	return r.newRoster(upload), nil
}

func (s server) startTeamImport(r request, in *SlugPath) (wire.Roster, error) {
	if err := httpx.ParseForm(r.Request); err != nil {
		return wire.Roster{}, err
	}
	files, err := httpx.FormTeams(r.Context)
	if err != nil {
		return wire.Roster{}, err
	}
	upload, err := s.site.Enrolment.StartTeams(r.ctx, r.actor, in.Slug, files)
	if err != nil {
		return wire.Roster{}, err
	}
	return r.newRoster(upload), nil
}

func (s server) listRosters(r request, _ *noInput) (wire.List[wire.Roster], error) {
	uploads, err := s.site.Enrolment.List(r.ctx, r.actor)
	if err != nil {
		return wire.List[wire.Roster]{}, err
	}
	return listOf(uploads, r.newRoster), nil
}

func (s server) getRoster(r request, in *IDPath) (wire.Roster, error) {
	upload, err := s.site.Enrolment.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.Roster{}, err
	}
	return r.newRoster(upload), nil
}

type changeRosterInput struct {
	IDPath
	Body wire.RosterChange
}

func (s server) changeRoster(r request, in *changeRosterInput) (wire.Roster, error) {
	change := in.Body
	upload, err := s.site.Enrolment.Revise(r.ctx, r.actor, in.id(), func(options *roster.Options) {
		if change.Encoding != nil {
			options.Encoding = *change.Encoding
		}
		if change.Headerless != nil {
			options.Headerless = *change.Headerless
		}
		if change.FillDown != nil {
			options.FillDown = *change.FillDown
		}
		if change.LeaveOut != nil {
			options.LeaveOut = change.LeaveOut
		}
		if change.Columns != nil {
			options.Columns = map[string]roster.Field{}
		}
		for key, field := range change.Columns {
			options.Columns[key] = roster.Field(field)
		}
	})
	if err != nil {
		return wire.Roster{}, err
	}
	return r.newRoster(upload), nil
}

type applyRosterInput struct {
	IDPath
	Body *wire.RosterApproval
}

func (s server) applyRoster(r request, in *applyRosterInput) (wire.Roster, error) {
	return s.startImport(r, in.id(), orZero(in.Body).Digest)
}

func (s server) startImport(r request, id int64, digest string) (wire.Roster, error) {
	if err := s.site.Enrolment.Start(r.ctx, r.actor, id, digest); err != nil {
		return wire.Roster{}, err
	}
	upload, err := s.site.Enrolment.Status(r.ctx, r.actor, id)
	if err != nil {
		return wire.Roster{}, err
	}
	return r.newRoster(upload), nil
}

type deleteRosterInput struct {
	IDPath
	Done bool `query:"done" doc:"Must be true for one that is done, whose passwords go with it, and false for any other."`
}

func (s server) deleteRoster(r request, in *deleteRosterInput) error {
	return s.site.Enrolment.Delete(r.ctx, r.actor, in.id(), in.Done)
}

// wordedIfAny is "" for nil.
func (r request) wordedIfAny(refused *refusal.Error) string {
	if refused == nil {
		return ""
	}
	return refused.In(r.locale())
}

func (r request) newRoster(upload enrolment.Upload) wire.Roster {
	out := wire.Roster{
		ID:        httpx.FormatID(upload.ID),
		Name:      upload.Name,
		Status:    string(upload.Status),
		Error:     r.wordedIfAny(upload.Failure),
		Hashed:    upload.Hashed,
		Total:     upload.Total,
		CreatedAt: upload.CreatedAt.UTC(),
		ExpiresAt: upload.ExpiresAt.UTC(),
	}
	if !upload.IsElsewhere {
		out.Secret = optionalID(upload.SecretID)
	}
	if upload.Plan != nil {
		out.Plan = r.newRosterPlan(*upload.Plan)
	}
	return out
}

func (r request) newRosterPlan(plan enrolment.Plan) *wire.RosterPlan {
	read := plan.Roster
	return &wire.RosterPlan{
		Digest:       plan.Digest(),
		Obstacle:     r.wordedIfAny(plan.Obstacle),
		Warnings:     r.worded(plan.Warnings),
		Counts:       plan.Counts(),
		Encoding:     read.Encoding,
		Samples:      jsonList(read.Samples, func(s roster.Sample) wire.RosterSample { return wire.RosterSample(s) }),
		Columns:      jsonList(read.Columns, newRosterColumn),
		UnreadSheets: read.UnreadSheets,
		Titles:       jsonList(read.Titles, func(t roster.Title) wire.RosterTitle { return wire.RosterTitle(t) }),
		Classes:      jsonList(plan.Classes, newRosterClass),
		Rows:         jsonList(plan.Rows, r.newRosterRow),
		Teams:        jsonList(plan.Teams, r.newRosterTeam),
	}
}

func newRosterColumn(c roster.Column) wire.RosterColumn {
	return wire.RosterColumn{Key: c.Key, Sheet: c.Sheet, Heading: c.Heading, Sample: c.Sample, Field: string(c.Field)}
}

func newRosterClass(class enrolment.ClassPlan) wire.RosterClass {
	return wire.RosterClass{
		Slug:     class.Slug,
		Title:    class.Title,
		New:      class.ID == 0,
		Joining:  len(class.Joining),
		Staying:  class.Staying,
		Unlisted: class.Unlisted,
	}
}

func (r request) newRosterRow(row accounts.ImportRow) wire.RosterRow {
	return wire.RosterRow{
		Sheet:         row.Sheet,
		Line:          row.Line,
		Action:        string(row.Action),
		Error:         r.wordedIfAny(row.Fault),
		Doubts:        r.worded(row.Doubts),
		Username:      row.Username,
		Name:          row.Name,
		School:        row.School,
		StudentNumber: row.StudentNumber,
		Email:         row.Email,
		Class:         row.Class,
		Joins:         row.Joins,
	}
}

func (r request) newRosterTeam(team enrolment.Team) wire.RosterTeam {
	return wire.RosterTeam{
		Sheet:  team.Sheet,
		Line:   team.Line,
		Name:   team.Name,
		Action: team.Action,
		Error:  r.wordedIfAny(team.Fault),
	}
}
