package api

import (
	"net/http"
	"strconv"

	"quarry/internal/base/i18n"
	"quarry/internal/site/problems"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerImports() {
	startImport := guarded(post("/imports", "import-problems", http.StatusAccepted))
	route(s, startImport, s.importProblems)
	s.describeForm(startImport, setting.ImportForm.Texts, setting.ImportForm.Files)
	route(s, guarded(get("/imports", "list-imports")), s.listImports)
	route(s, guarded(get("/imports/{id}", "get-import")), s.getImport)
	route(s, guarded(post("/imports/{id}/publish", "publish-import", http.StatusOK)), s.publishImport)
	route(s, get("/site/testlib", "get-testlib"), s.getTestlib)
	giveTestlib := guarded(post("/site/testlib", "give-testlib", http.StatusOK))
	route(s, giveTestlib, s.giveTestlib)
	s.describeForm(giveTestlib, setting.TestlibForm.Texts, setting.TestlibForm.Files)
}

func (s server) importProblems(r request, _ *noInput) (wire.ImportReceipt, error) {
	upload, err := httpx.Upload(r.Context, s.site.Setting, r.actor, setting.ImportForm)
	if err != nil {
		return wire.ImportReceipt{}, err
	}
	defer upload.Close()
	id, err := s.site.Setting.FinishImport(r.ctx, upload)
	if err != nil {
		return wire.ImportReceipt{}, err
	}
	return wire.ImportReceipt{ID: strconv.FormatInt(id, 10)}, nil
}

func (s server) listImports(r request, in *PageQuery) (wire.List[wire.ImportSummary], error) {
	page, err := s.site.Setting.Imports(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.ImportSummary]{}, err
	}
	return pageOf(page, newImportSummary), nil
}

func newImportSummary(i store.Import) wire.ImportSummary {
	return wire.ImportSummary{
		ImportReceipt: wire.ImportReceipt{ID: strconv.FormatInt(i.ID, 10)},
		Name:          i.Name,
		User:          i.Username,
		Contest:       i.Contest,
		ContestSlug:   i.ContestSlug,
		CreatedAt:     i.CreatedAt.UTC(),
	}
}

type getImportInput struct {
	IDPath
	Brief bool `query:"brief" doc:"Leaves the list of problems empty, for following a large import."`
}

func (s server) getImport(r request, in *getImportInput) (wire.Import, error) {
	i, err := s.site.Setting.Import(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.Import{}, err
	}
	if in.Brief {
		return newImport(i, nil, r.locale()), nil
	}
	return s.wholeImport(r, i)
}

func (s server) wholeImport(r request, i setting.Import) (wire.Import, error) {
	imported, err := s.site.Setting.AllImported(r.ctx, i)
	if err != nil {
		return wire.Import{}, err
	}
	return newImport(i, imported, r.locale()), nil
}

func newImport(i setting.Import, imported []store.ImportedProblem, locale i18n.Locale) wire.Import {
	out := wire.Import{
		ImportSummary: newImportSummary(i.Import),
		Status:        wire.ImportDone,
		Lacking:       i.Lacking,
		Counts: wire.ImportCounts{
			Total:           i.Counts.Total(),
			Building:        i.Counts.Building,
			Ready:           i.Counts.Ready,
			Warned:          i.Counts.Warned,
			Failed:          i.Counts.Failed,
			Published:       i.Counts.Published,
			AwaitingWorker:  i.Counts.AwaitingWorker,
			AwaitingTestlib: i.Counts.AwaitingTestlib,
		},
		Problems: jsonList(imported, func(p store.ImportedProblem) wire.ImportedProblem {
			return newImportedProblem(p, locale)
		}),
	}
	if i.IsRunning() {
		out.Status = wire.ImportRunning
	}
	return out
}

func newImportedProblem(p store.ImportedProblem, locale i18n.Locale) wire.ImportedProblem {
	return wire.ImportedProblem{
		Slug:       p.Slug,
		Title:      problems.Title(locale, p.Titles, p.Title),
		Origin:     p.Origin,
		Status:     string(p.Status),
		Version:    p.Version,
		Visibility: p.Visibility(),
		Repeated:   p.Repeated,
		InContest:  p.InContest,
		WaitingFor: p.WaitingFor,
		Errors:     wire.NewNotes(p.Errors, locale),
		Warnings:   wire.NewNotes(p.Warnings, locale),
	}
}

type publishImportInput struct {
	IDPath
	Body *wire.ImportPublication
}

func (s server) publishImport(r request, in *publishImportInput) (wire.Import, error) {
	i, err := s.site.Setting.PublishImport(r.ctx, r.actor, in.id(), orZero(in.Body).Visibility)
	if err != nil {
		return wire.Import{}, err
	}
	return s.wholeImport(r, i)
}

func (s server) getTestlib(r request, _ *noInput) (wire.Testlib, error) {
	given, err := s.site.Setting.HasTestlib(r.ctx)
	return wire.Testlib{Given: given}, err
}

func (s server) giveTestlib(r request, _ *noInput) (wire.TestlibReceipt, error) {
	upload, err := httpx.Upload(r.Context, s.site.Setting, r.actor, setting.TestlibForm)
	if err != nil {
		return wire.TestlibReceipt{}, err
	}
	defer upload.Close()
	retried, err := s.site.Setting.FinishTestlib(r.ctx, upload)
	return wire.TestlibReceipt{Retried: retried}, err
}
