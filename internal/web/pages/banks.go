package pages

import (
	"fmt"

	"quarry/internal/site/paging"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func importPath(id int64) string { return fmt.Sprint("/imports/", id) }

type banksPage struct {
	paging.Page[store.Import]
	HasTestlib bool
}

func (s *Server) banks(v *visit) error {
	imports, err := s.site.Setting.Imports(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	hasTestlib, err := s.site.Setting.HasTestlib(v.ctx)
	if err != nil {
		return err
	}
	return s.show(v, "banks", v.locale.Say("page.banks"), banksPage{Page: imports, HasTestlib: hasTestlib})
}

func (s *Server) importBank(v *visit) error {
	return s.withUpload(v, setting.ImportForm, s.finishImport)
}

func (s *Server) finishImport(v *visit, upload *setting.Upload) error {
	id, err := s.site.Setting.FinishImport(v.ctx, upload)
	if err != nil {
		return err
	}
	return v.redirect(importPath(id))
}

type bankPage struct {
	paging.Page[store.ImportedProblem]
	Import setting.Import
}

// outcomeCount is a tab of the table.
type outcomeCount struct {
	Outcome string
	Count   int
}

// Outcomes has those that any problem has.
func (p bankPage) Outcomes() (present []outcomeCount) {
	counts := p.Import.Counts
	for _, tab := range []outcomeCount{
		{Outcome: "ready", Count: counts.Ready},
		{Outcome: "warned", Count: counts.Warned},
		{Outcome: "failed", Count: counts.Failed},
		{Outcome: "building", Count: counts.Building},
	} {
		if tab.Count > 0 {
			present = append(present, tab)
		}
	}
	return present
}

// Usable counts the problems that can be published.
func (p bankPage) Usable() int { return p.Import.Counts.Ready + p.Import.Counts.Warned }

func (s *Server) bank(v *visit) error {
	i, err := s.site.Setting.Import(v.ctx, v.actor, v.id())
	if err != nil {
		return err
	}
	imported, err := s.site.Setting.Imported(v.ctx, i, v.Query("show"), v.page())
	if err != nil {
		return err
	}
	v.waiting = i.IsRunning()
	return s.show(v, "bank", v.locale.Say("page.bank", "Name", i.Name), bankPage{Page: imported, Import: i})
}

func (s *Server) publishBank(v *visit) error {
	if _, err := s.site.Setting.PublishImport(v.ctx, v.actor, v.id(), v.PostForm("visibility")); err != nil {
		return err
	}
	return v.redirect(importPath(v.id()))
}

func (s *Server) giveTestlib(v *visit) error {
	return s.withUpload(v, setting.TestlibForm, s.finishTestlib)
}

func (s *Server) finishTestlib(v *visit, upload *setting.Upload) error {
	if _, err := s.site.Setting.FinishTestlib(v.ctx, upload); err != nil {
		return err
	}
	if id := httpx.ParseID(v.Query("import")); id > 0 {
		return v.redirect(importPath(id))
	}
	return v.redirect("/imports")
}
