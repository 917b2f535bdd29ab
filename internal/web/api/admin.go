package api

import (
	"net/http"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/audit"
	"quarry/internal/site/changes"
	"quarry/internal/site/rehearsals"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerAdmin() {
	route(s, guarded(get("/users", "list-users")), s.listUsers)
	route(s, guarded(patch("/users/{username}", "change-user")), s.changeUser)
	importUsers := guarded(post("/users/import", "import-users", http.StatusOK))
	route(s, importUsers, s.importUsers)
	s.describeForm(importUsers, rosterFields("contest"), []string{"file"})
	route(s, get("/site", "get-site"), s.getSite)
	route(s, guarded(patch("/site", "change-site")), s.changeSite)
	route(s, guarded(get("/overview", "get-overview")), s.getOverview)
	route(s, guarded(get("/audit", "list-audit")), s.listAudit)
	route(s, guarded(post("/rehearsals", "start-rehearsal", http.StatusCreated)), s.startRehearsal)
	routeAction(s, guarded(remove("/rehearsals", "end-rehearsals")), s.endRehearsals)
}

func newAccount(account store.Account) wire.Account {
	return wire.Account{
		User:          newUser(account.Actor()),
		Name:          account.Name,
		School:        account.School,
		StudentNumber: account.StudentNumber,
		Email:         account.Email,
		Disabled:      account.Disabled,
	}
}

func (s server) listUsers(r request, in *SearchQuery) (wire.List[wire.Account], error) {
	page, err := s.site.Accounts.List(r.ctx, r.actor, in.Search, in.page())
	if err != nil {
		return wire.List[wire.Account]{}, err
	}
	return pageOf(page, newAccount), nil
}

type changeUserInput struct {
	UserPath
	Body wire.AccountChange
}

func (s server) changeUser(r request, in *changeUserInput) (wire.Account, error) {
	account, err := s.site.Accounts.Change(r.ctx, r.actor, in.Username, accounts.Change{
		Role:          (*access.Role)(in.Body.Role),
		Name:          in.Body.Name,
		School:        in.Body.School,
		StudentNumber: in.Body.StudentNumber,
		Email:         in.Body.Email,
		Disabled:      in.Body.Disabled,
		Password:      in.Body.Password,
	})
	if err != nil {
		return wire.Account{}, err
	}
	return newAccount(account), nil
}

func (s server) importUsers(r request, _ *noInput) (wire.List[wire.ImportRow], error) {
	form, err := readRosterForm(r)
	if err != nil {
		return wire.List[wire.ImportRow]{}, err
	}
	imported, err := s.site.Accounts.Import(r.ctx, r.actor, accounts.ImportRequest{
		File:     form.File,
		Options:  form.Options,
		Contests: form.Contests,
		Apply:    form.Apply,
	})
	if err != nil {
		return wire.List[wire.ImportRow]{}, err
	}
	locale := r.locale()
	warnings := r.worded(imported.Warnings)
	return listOf(imported.Rows, func(row accounts.ImportRow) wire.ImportRow {
		out := newImportRow(row, imported.Encoding, locale)
		out.Doubts = r.worded(row.Doubts)
		if len(warnings) > 0 && row.ShowsNumber() {
			out.Warning = warnings[0]
		}
		return out
	}), nil
}

func newImportRow(row accounts.ImportRow, encoding string, locale i18n.Locale) wire.ImportRow {
	out := wire.ImportRow{
		Sheet:         row.Sheet,
		Line:          row.Line,
		Encoding:      encoding,
		Action:        string(row.Action),
		Username:      row.Username,
		Name:          row.Name,
		School:        row.School,
		StudentNumber: row.StudentNumber,
		Password:      row.Password,
		Email:         row.Email,
	}
	if row.Fault != nil {
		out.Error = row.Fault.In(locale)
	}
	return out
}

func (s server) getSite(r request, _ *noInput) (wire.Site, error) {
	open, err := s.site.Accounts.RegistrationOpen(r.ctx)
	if err != nil {
		return wire.Site{}, err
	}
	return wire.Site{RegistrationOpen: open, Provider: s.site.Provider.Name(), SendsMail: s.site.Mail.Enabled()}, nil
}

func (s server) changeSite(r request, in *bodyInput[wire.Site]) (wire.Site, error) {
	if err := s.site.Accounts.SetRegistrationOpen(r.ctx, r.actor, in.Body.RegistrationOpen); err != nil {
		return wire.Site{}, err
	}
	return s.getSite(r, nil)
}

func (s server) getOverview(r request, _ *noInput) (wire.Overview, error) {
	overview, err := s.site.Monitor.Overview(r.ctx, r.actor)
	if err != nil {
		return wire.Overview{}, err
	}
	return wire.Overview{
		Queue:    jsonList(overview.Queue, newBacklog),
		Workers:  jsonList(overview.Workers, newWorker),
		Timeline: jsonList(overview.Timeline, newInterval),
	}, nil
}

func newBacklog(b store.Backlog) wire.Backlog {
	return wire.Backlog{Kind: b.Category, Depth: b.Depth, Seconds: b.OldestSeconds, Stuck: b.WithoutWorker}
}

func newWorker(worker store.Worker) wire.Worker {
	return wire.Worker{
		Name:      worker.Name,
		Slots:     worker.Slots,
		Languages: worker.Languages,
		Silent:    worker.SilentSeconds,
		Jobs:      jsonList(worker.Jobs, newWorkerJob),
	}
}

func newWorkerJob(job store.RunningJob) wire.WorkerJob {
	return wire.WorkerJob{Kind: job.Category, Problem: job.Problem, Submission: optionalID(job.SubmissionID)}
}

// optionalID is "" for 0.
func optionalID(id int64) string {
	if id == 0 {
		return ""
	}
	return httpx.FormatID(id)
}

func newInterval(interval store.Interval) wire.Interval { return wire.Interval(interval) }

func (s server) listAudit(r request, in *PageQuery) (wire.List[wire.AuditEntry], error) {
	page, err := s.site.Audit.List(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.AuditEntry]{}, err
	}
	locale := r.locale()
	return pageOf(page, func(e audit.Entry) wire.AuditEntry { return newAuditEntry(e, locale) }), nil
}

func newAuditEntry(e audit.Entry, locale i18n.Locale) wire.AuditEntry {
	return wire.AuditEntry{
		User:    e.User,
		Action:  e.Action,
		Subject: e.Subject,
		Detail:  e.Detail,
		At:      e.At,
		Text:    e.Deed(locale),
		Changes: jsonList(e.Facts, func(change changes.Change) wire.AuditChange {
			worded := change.In(locale)
			out := wire.AuditChange{Field: change.Field, Label: worded.Label, New: worded.New.Text}
			if worded.Old != nil {
				out.Old = &worded.Old.Text
			}
			return out
		}),
	}
}

func (s server) startRehearsal(r request, in *bodyInput[wire.RehearsalRequest]) (wire.Rehearsal, error) {
	rehearsal, err := s.site.Rehearsals.Start(r.ctx, r.actor, rehearsals.Request(in.Body))
	if err != nil {
		return wire.Rehearsal{}, err
	}
	return wire.Rehearsal(rehearsal), nil
}

type endRehearsalsInput struct {
	Contest string `query:"contest" doc:"Only this one."`
}

func (s server) endRehearsals(r request, in *endRehearsalsInput) error {
	return s.site.Rehearsals.End(r.ctx, r.actor, in.Contest)
}
