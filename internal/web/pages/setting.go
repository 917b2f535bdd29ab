package pages

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func versionPath(slug string, number int) string {
	return fmt.Sprintf("/problems/%s/versions/%d", slug, number)
}

func (s *Server) upload(v *visit) error {
	return s.withUpload(v, setting.VersionForm, s.finishUpload)
}

func (s *Server) finishUpload(v *visit, upload *setting.Upload) error {
	receipt, err := s.site.Setting.FinishUpload(v.ctx, upload)
	if refused, ok := errors.AsType[*refusal.Error](err); ok && refused.Code == "missing_field" {
		return refusal.Invalid("no_file_chosen")
	}
	if err != nil {
		return s.askIfExists(v, inFormsWords(v, err), true)
	}
	return v.redirect(versionPath(receipt.Slug, receipt.Version))
}

type existsPage struct {
	Slug      string
	WasUpload bool
}

// askIfExists answers with a page that asks, if what was meant as a new problem has the slug of one of the actor's.
func (s *Server) askIfExists(v *visit, err error, wasUpload bool) error {
	exists, ok := errors.AsType[*setting.ExistsError](err)
	if !ok {
		return err
	}
	page := existsPage{Slug: exists.Slug, WasUpload: wasUpload}
	return s.showRefused(v, err, "exists", v.locale.Say("page.setting"), page)
}

// askAboutSlug gives a script the same question before an upload is sent, or nothing if there is none to ask.
func (s *Server) askAboutSlug(v *visit) error {
	if err := v.actor.RequireSetter(); err != nil {
		return err
	}
	p, err := s.site.Setting.GetToEdit(v.ctx, v.actor, v.Query("slug"))
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		v.Status(http.StatusNoContent)
		return nil
	}
	if err != nil {
		return err
	}
	question := v.locale.Say("draft.exists_confirm", "Slug", p.Slug, "Title", p.Title(v.locale))
	v.Data(http.StatusOK, "text/plain; charset=utf-8", []byte(question))
	return nil
}

// usualVersion is the number of the one to start a draft from: the published one, or else the newest that is ready.
func usualVersion(versions []setting.Version) int {
	isReady := func(version setting.Version) bool { return version.Status == store.Ready }
	for _, isWanted := range []func(setting.Version) bool{setting.Version.IsPublished, isReady} {
		if i := slices.IndexFunc(versions, isWanted); i >= 0 {
			return versions[i].Number
		}
	}
	return 0
}

type manageProblemPage struct {
	paging.Page[setting.Version]
	Problem  problems.Problem
	Staff    []store.StaffMember
	HasDraft bool
	Need     setting.RejudgeNeed
}

func (s *Server) manageProblem(v *visit) error {
	p, err := s.site.Setting.GetToEdit(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	versions, err := s.site.Setting.Versions(v.ctx, p, v.page())
	if err != nil {
		return err
	}
	staff, err := s.site.Setting.Staff(v.ctx, p)
	if err != nil {
		return err
	}
	page := manageProblemPage{Page: versions, Problem: p, Staff: staff}
	if page.HasDraft, err = s.site.Setting.HasDraft(v.ctx, p); err != nil {
		return err
	}
	if page.Need, err = s.site.Setting.RejudgeNeed(v.ctx, p); err != nil {
		return err
	}
	return s.show(v, "manage-problem", p.Title(v.locale), page)
}

func (s *Server) setStaff(v *visit) error {
	role := access.StaffRole(v.PostForm("role"))
	if err := s.site.Setting.SetStaff(v.ctx, v.actor, v.slug(), v.PostForm("username"), role); err != nil {
		return err
	}
	v.confirm("form.saved")
	return v.redirect("/problems/" + v.slug() + "/manage#staff")
}

type versionPage struct {
	setting.Version
	Preview *workspace // once it is ready
}

// IsSlow reports whether a solution took half of its time limit on a test, or more.
func (versionPage) IsSlow(solution result.Solution, cell result.Cell) bool {
	return 2*cell.TimeMS >= cmp.Or(cell.TimeLimitMS, solution.TimeLimitMS, 1)
}

// Mark is a cell's text in the grid of solutions and tests.
func (versionPage) Mark(cell result.Cell) string {
	switch cell.Verdict {
	case "":
		return "·"
	case result.WrongAnswer:
		return "WA"
	case result.TimeLimit:
		return "TLE"
	case result.MemoryLimit:
		return "MLE"
	case result.OutputLimit:
		return "OLE"
	case result.RuntimeError:
		return "RTE"
	case result.JudgeError:
		return "JE"
	default:
		return fmt.Sprint(cell.TimeMS)
	}
}

func (s *Server) version(v *visit) error {
	version, err := s.site.Setting.Version(v.ctx, v.actor, v.slug(), v.versionNumber())
	if err != nil {
		return err
	}
	page := versionPage{Version: version}
	if version.Status == store.Ready {
		p, err := s.site.Problems.GetVersion(v.ctx, v.actor, v.slug(), version.Number)
		if err != nil {
			return err
		}
		page.Preview = &workspace{Problem: p, Statement: s.statementOf(v, p)}
	}
	v.waiting = version.Busy
	title := v.locale.Say("page.version", "Slug", version.Problem.Slug, "Number", version.Number)
	return s.show(v, "version", title, page)
}

func (s *Server) publish(v *visit) error {
	_, err := s.site.Setting.Publish(v.ctx, v.actor, v.slug(), v.versionNumber(), v.PostForm("visibility"))
	if err != nil {
		return err
	}
	return v.redirect(versionPath(v.slug(), v.versionNumber()))
}

func (s *Server) tryMutants(v *visit) error {
	if err := s.site.Setting.TryMutants(v.ctx, v.actor, v.slug(), v.versionNumber()); err != nil {
		return err
	}
	return v.redirect(versionPath(v.slug(), v.versionNumber()))
}

func (s *Server) export(v *visit) error {
	file, err := s.site.Setting.Export(v.ctx, v.actor, v.slug(), v.versionNumber())
	if err != nil {
		return err
	}
	return httpx.Send(v.Context, file, httpx.Save)
}
