package pages

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"quarry/internal/site/accounts"
	"quarry/internal/site/enrolment"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// rosterRowsShown is how many rows the table of a preview has on a page. Those with faults or doubts are all listed.
const rosterRowsShown = 200

// rosterPage is an upload's preview, its progress, or what it has done.
type rosterPage struct {
	enrolment.Upload
	FormPath string
	Counts   map[string]int
	Skipped  []accounts.ImportRow
	Doubted  []accounts.ImportRow
	Ignored  []roster.Column
	Rows     []accounts.ImportRow // on this page
	Next     string
	Secret   secrets.Secret
}

// Fields are what a column can be read as.
func (rosterPage) Fields() []roster.Field { return roster.Fields }

// IsLeftOut reports whether the reader has chosen to skip a row.
func (rosterPage) IsLeftOut(row accounts.ImportRow) bool { return row.Fault == roster.ErrLeftOut }

// Actions are those whose counts are shown.
func (p rosterPage) Actions() []string {
	actions := []string{"create", "update", "take_over", "keep", "wait", "skip"}
	return slices.DeleteFunc(actions, func(action string) bool {
		return p.Counts[action] == 0 && action != "create" && action != "skip"
	})
}

func (s *Server) roster(v *visit) error { return s.showRoster(v, nil) }

func (s *Server) showRoster(v *visit, refused error) error {
	upload, err := s.site.Enrolment.Get(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	page := rosterPage{Upload: upload, FormPath: rosterFormPath(upload.RosterTarget)}
	if upload.Plan != nil {
		page.sortRows(*upload.Plan, v.Query("cursor"))
	}
	if upload.SecretID != 0 && !upload.IsElsewhere {
		page.Secret, err = s.site.Secrets.Get(v.ctx, v.actor, upload.SecretID)
		if err != nil && !refusal.Is(err, refusal.KindNotFound) {
			return err
		}
	}
	title, err := s.importTitle(v, upload.RosterTarget)
	if err != nil {
		return err
	}
	v.waiting = upload.Status == store.RosterRunning
	if refused != nil {
		return s.showRefused(v, refused, "roster", title, page)
	}
	return s.show(v, "roster", title, page)
}

func (p *rosterPage) sortRows(plan enrolment.Plan, cursor string) {
	p.Counts = plan.Counts()
	for _, row := range plan.Rows {
		if row.Fault != nil {
			p.Skipped = append(p.Skipped, row)
		} else if len(row.Doubts) > 0 {
			p.Doubted = append(p.Doubted, row)
		}
	}
	for _, column := range plan.Roster.Columns {
		if column.Field == roster.Ignored {
			p.Ignored = append(p.Ignored, column)
		}
	}
	first, _ := strconv.Atoi(cursor) // anything else is the first page
	p.Rows = plan.Rows[min(max(first, 0), len(plan.Rows)):]
	if len(p.Rows) > rosterRowsShown {
		p.Rows = p.Rows[:rosterRowsShown]
		p.Next = strconv.Itoa(max(first, 0) + rosterRowsShown)
	}
}

// reviseRoster takes the preview's one form, so that Import cannot pass over a choice that was just made in it.
func (s *Server) reviseRoster(v *visit) error {
	err := s.takeRosterChoices(v)
	if v.PostForm("apply") == "true" && (err == nil || errors.Is(err, enrolment.ErrStarted)) {
		err = s.site.Enrolment.Start(v.ctx, v.actor, v.id(), v.PostForm("digest"))
	}
	if _, isRefusal := errors.AsType[*refusal.Error](err); isRefusal {
		return s.showRoster(v, err)
	}
	if err != nil {
		return err
	}
	return v.redirect(rosterPath(v.id()))
}

// takeRosterChoices relies on a select having an empty value for what it was drawn with.
func (s *Server) takeRosterChoices(v *visit) error {
	columns, err := httpx.FormColumns(v.Context)
	if err != nil {
		return err
	}
	_, err = s.site.Enrolment.Revise(v.ctx, v.actor, v.id(), func(options *roster.Options) {
		options.Encoding = cmp.Or(v.PostForm("encoding"), options.Encoding)
		options.Headerless = v.PostForm("headerless") == "true"
		options.FillDown = v.PostForm("fill_down") == "true"
		options.LeaveOut = v.PostFormArray("leave_out")
		earlier := options.Columns
		options.Columns = map[string]roster.Field{}
		if v.PostForm("encoding") == "" { // In another encoding, the file may have other columns.
			maps.Copy(options.Columns, earlier)
		}
		maps.Copy(options.Columns, columns)
	})
	return err
}

func (s *Server) deleteRoster(v *visit) error {
	upload, err := s.site.Enrolment.Status(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	isDone := v.PostForm("done") == "true"
	err = s.site.Enrolment.Delete(v.ctx, v.actor, upload.ID, isDone)
	if refusal.Is(err, refusal.KindConflict) {
		return s.showRoster(v, err)
	}
	if err != nil {
		return err
	}
	if isDone {
		v.confirm("roster.forgotten")
	} else {
		v.confirm("roster.discarded")
	}
	return v.redirect(rosterFormPath(upload.RosterTarget))
}
