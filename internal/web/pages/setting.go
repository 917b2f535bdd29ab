package pages

import (
	"cmp"
	"fmt"
	"strconv"

	"quarry/internal/app"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// version is the path's, or -1, which none has.
func (v *visit) version() int {
	n, err := strconv.Atoi(v.Param("n"))
	if err != nil || n < 1 {
		return -1
	}
	return n
}

func versionPath(slug string, number int) string {
	return fmt.Sprintf("/problems/%s/versions/%d", slug, number)
}

func (s *Site) setting(v *visit) error {
	if !v.caller.SignedIn() {
		return app.Refuse(app.Unauthenticated, "sign_in")
	}
	page, err := s.app.Problems(v.ctx, v.caller, true, v.page())
	return s.showUnless(err, v, "setting", v.locale.Say("page.setting"), page)
}

func (s *Site) upload(v *visit) error {
	slug, number, err := httpx.Upload(v.Context, s.app, v.caller, v.checkToken)
	return v.then(versionPath(slug, number), err)
}

func (s *Site) manageProblem(v *visit) error {
	page := struct {
		app.Page[store.VersionInfo]
		Problem app.Problem
		Staff   []store.StaffMember
	}{}
	var err, staffErr error
	page.Problem, page.Page, err = s.app.Versions(v.ctx, v.caller, v.Param("slug"), v.page())
	page.Staff, staffErr = s.app.Staff(v.ctx, v.caller, v.Param("slug"))
	return s.showUnless(cmp.Or(err, staffErr), v, "manage-problem", app.Title(v.locale, page.Problem.Content.Titles, page.Problem.Slug), page)
}

func (s *Site) setStaff(v *visit) error {
	return v.then("/problems/"+v.Param("slug")+"/manage#staff",
		s.app.SetStaff(v.ctx, v.caller, v.Param("slug"), v.PostForm("username"), store.StaffRole(v.PostForm("role"))))
}

type versionPage struct {
	store.VersionInfo
	Problem app.Problem
	Preview *workspace // once it is ready
}

// Tenths says how much of its time limit a solution took on a test.
func (versionPage) Tenths(s result.Solution, c result.Cell) int64 {
	return min(9, 10*c.TimeMS/max(s.TimeLimitMS, 1))
}

// Mark is a cell's text.
func (versionPage) Mark(c result.Cell) string {
	return cmp.Or(map[result.Verdict]string{
		"": "·", result.WrongAnswer: "WA", result.TimeLimit: "TLE", result.MemoryLimit: "MLE", result.OutputLimit: "OLE", result.RuntimeError: "RTE", result.JudgeError: "JE",
	}[c.Verdict], fmt.Sprint(c.TimeMS))
}

func (s *Site) version(v *visit) (err error) {
	var page versionPage
	if page.Problem, page.VersionInfo, err = s.app.Version(v.ctx, v.caller, v.Param("slug"), v.version()); err != nil {
		return err
	}
	if page.Status == store.Ready {
		p, err := s.app.ProblemAt(v.ctx, v.caller, page.Problem.Slug, page.Number)
		if err != nil {
			return err
		}
		page.Preview = &workspace{Problem: p, Statement: s.document(v, p.VersionID, p.Content.Statement, p.FilesPath())}
	}
	v.waiting = page.Busy
	return s.show(v, "version", v.locale.Say("page.version", "Slug", page.Problem.Slug, "Number", page.Number), page)
}

func (s *Site) publish(v *visit) error {
	_, err := s.app.Publish(v.ctx, v.caller, v.Param("slug"), v.version(), v.PostForm("visibility"))
	return v.then(versionPath(v.Param("slug"), v.version()), err)
}

func (s *Site) tryMutants(v *visit) error {
	return v.then(versionPath(v.Param("slug"), v.version()), s.app.TryMutants(v.ctx, v.caller, v.Param("slug"), v.version()))
}

func (s *Site) export(v *visit) error {
	return v.send(s.app.Export(v.ctx, v.caller, v.Param("slug"), v.version()))
}

func (s *Site) rejudges(v *visit) error {
	page, err := s.app.Rejudges(v.ctx, v.caller, v.page())
	return s.showUnless(err, v, "rejudges", v.locale.Say("page.rejudges"), page)
}

func (s *Site) startRejudge(v *visit) error {
	request := app.RejudgeRequest{
		Problem: v.PostForm("problem"), Contest: v.PostForm("contest"), Submission: v.PostForm("submission"), ErrorsOnly: v.PostForm("errors") != "",
	}
	request.Preview = !request.ErrorsOnly
	r, err := s.app.StartRejudge(v.ctx, v.caller, request)
	return v.then("/rejudges/"+app.FormatID(r.ID), err)
}

func (s *Site) rejudge(v *visit) error {
	page := struct {
		app.Page[store.Change]
		Rejudge store.Rejudge
	}{}
	var err, changesErr error
	page.Rejudge, err = s.app.Rejudge(v.ctx, v.caller, v.Param("id"))
	page.Page, changesErr = s.app.Changes(v.ctx, v.caller, v.Param("id"), v.page())
	v.waiting = page.Rejudge.Pending > 0
	return s.showUnless(cmp.Or(err, changesErr), v, "rejudge", v.locale.Say("page.rejudge", "ID", page.Rejudge.ID), page)
}

func (s *Site) decideRejudge(v *visit) error {
	state := store.Dropped
	if v.PostForm("do") == "apply" {
		state = store.Applied
	}
	r, err := s.app.DecideRejudge(v.ctx, v.caller, v.Param("id"), state)
	return v.then("/rejudges/"+app.FormatID(r.ID), err)
}
