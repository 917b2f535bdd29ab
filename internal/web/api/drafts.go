package api

import (
	"cmp"
	"maps"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/download"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerDrafts() {
	const draft = "/problems/{slug}/draft"
	route(s, guarded(post(draft, "start-draft", http.StatusCreated)), s.startDraft)
	route(s, guarded(get(draft, "get-draft")), s.getDraft)
	edit := guarded(patch(draft, "edit-draft"))
	route(s, edit, s.editDraft)
	s.describeBody(edit, gin.MIMEJSON, schemaRef[wire.DraftEdit](s))
	send := guarded(post(draft+"/files", "send-to-draft", http.StatusOK))
	route(s, send, s.sendToDraft)
	s.describeForm(send, setting.DraftForm.Texts, setting.DraftForm.Files)
	routeFile(s, undocumented(guarded(get(draft+"/files/*name", "get-draft-file"))), s.getDraftFile)
	routeFile(s, guarded(get(draft+"/export", "export-draft")), s.exportDraft)
	route(s, guarded(get(draft+"/preview", "preview-draft")), s.previewDraft)
	route(s, guarded(get(draft+"/history", "list-draft-changes")), s.listDraftChanges)
	route(s, guarded(post(draft+"/restore", "restore-draft", http.StatusOK)), s.restoreDraft)
	run := guarded(post(draft+"/runs", "run-draft", http.StatusAccepted))
	route(s, run, s.runDraft)
	s.describeBody(run, gin.MIMEJSON, schemaRef[wire.DraftRunRequest](s))
	route(s, guarded(get(draft+"/runs/{id}", "get-draft-run")), s.getDraftRun)
	route(s, guarded(post(draft+"/check", "check-draft", http.StatusAccepted)), s.checkDraft)
	route(s, guarded(get(draft+"/review", "review-draft")), s.reviewDraft)
}

func newSaved(saved setting.Saved, err error) (wire.DraftSaved, error) {
	made := append([]string{}, saved.Made...)
	return wire.DraftSaved{Revision: saved.Revision, Made: made, LeftOut: saved.LeftOut}, err
}

type startDraftInput struct {
	SlugPath
	Body *wire.DraftStart
}

func (s server) startDraft(r request, in *startDraftInput) (wire.DraftSaved, error) {
	body := orZero(in.Body)
	start := setting.Start{Kind: problem.Kind(body.Kind), Title: body.Title, From: body.From, Revision: body.Revision}
	return newSaved(s.site.Setting.StartDraft(r.ctx, r.actor, in.Slug, start))
}

func (s server) getDraft(r request, in *SlugPath) (wire.ProblemDraft, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.ProblemDraft{}, err
	}
	outline, err := s.site.Setting.Outline(r.ctx, draft)
	if err != nil {
		return wire.ProblemDraft{}, err
	}
	sizes, err := s.site.Setting.Sizes(r.ctx, draft, slices.Collect(maps.Keys(draft.Files)))
	if err != nil {
		return wire.ProblemDraft{}, err
	}
	return newProblemDraft(draft, outline, sizes, r.locale()), nil
}

func (s server) editDraft(r request, in *SlugPath) (wire.DraftSaved, error) {
	if _, err := s.site.Setting.GetToEdit(r.ctx, r.actor, in.Slug); err != nil {
		return wire.DraftSaved{}, err
	}
	var body wire.DraftEdit
	if err := readJSON(r.Request, &body); err != nil {
		return wire.DraftSaved{}, err
	}
	return newSaved(s.site.Setting.EditDraft(r.ctx, r.actor, in.Slug, body.Revision, editOf(body)))
}

func (s server) sendToDraft(r request, in *SlugPath) (wire.DraftSaved, error) {
	if _, err := s.site.Setting.GetToEdit(r.ctx, r.actor, in.Slug); err != nil {
		return wire.DraftSaved{}, err
	}
	upload, err := httpx.Upload(r.Context, s.site.Setting, r.actor, setting.DraftForm)
	if err != nil {
		return wire.DraftSaved{}, err
	}
	defer upload.Close()
	return newSaved(s.site.Setting.FinishDraftUpload(r.ctx, in.Slug, upload))
}

func (s server) exportDraft(r request, in *SlugPath) (download.File, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return download.File{}, err
	}
	return s.site.Setting.ExportDraft(r.ctx, draft)
}

type draftFileInput struct {
	SlugPath
	Revision int64 `query:"revision"`
}

func (s server) getDraftFile(r request, in *draftFileInput) (download.File, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return download.File{}, err
	}
	draft, err = s.site.Setting.DraftAt(r.ctx, draft, cmp.Or(in.Revision, draft.Revision))
	if err != nil {
		return download.File{}, err
	}
	return s.site.Setting.DraftFile(r.ctx, draft, r.fileName())
}

type previewInput struct {
	SlugPath
	Path string `query:"path" required:"true" doc:"That of a statement or a write-up."`
}

func (s server) previewDraft(r request, in *previewInput) (wire.DraftPreview, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.DraftPreview{}, err
	}
	preview, err := s.site.Setting.Preview(r.ctx, draft, in.Path, prefix+draft.FilesPath())
	if err != nil {
		return wire.DraftPreview{}, err
	}
	warnings := jsonList(preview.Warnings, func(warning i18n.Message) string { return warning.In(r.locale()) })
	return wire.DraftPreview{HTML: preview.HTML, Warnings: warnings}, nil
}

type historyInput struct {
	SlugPath
	After int64 `query:"after" doc:"Leaves out this revision and those before it."`
}

func (s server) listDraftChanges(r request, in *historyInput) (wire.List[wire.DraftChange], error) {
	p, err := s.site.Setting.GetToEdit(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.DraftChange]{}, err
	}
	changes, err := s.site.Setting.History(r.ctx, p, in.After)
	if err != nil {
		return wire.List[wire.DraftChange]{}, err
	}
	return listOf(changes, func(change store.DraftChange) wire.DraftChange {
		return wire.DraftChange{
			Revision:  change.Revision,
			User:      change.Username,
			CreatedAt: change.CreatedAt.UTC(),
			Files:     change.Paths,
			FileCount: change.PathCount,
		}
	}), nil
}

type restoreInput struct {
	SlugPath
	Body wire.DraftRestoration
}

func (s server) restoreDraft(r request, in *restoreInput) (wire.DraftSaved, error) {
	return newSaved(s.site.Setting.RestoreDraft(r.ctx, r.actor, in.Slug, in.Body.Revision, in.Body.To))
}

func (s server) runDraft(r request, in *SlugPath) (wire.Receipt, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Receipt{}, err
	}
	var body wire.DraftRunRequest
	if err := readJSON(r.Request, &body); err != nil {
		return wire.Receipt{}, err
	}
	id, err := s.site.Setting.StartRun(r.ctx, draft, result.DraftRequest(body))
	if err != nil {
		return wire.Receipt{}, err
	}
	return wire.Receipt{ID: httpx.FormatID(id), Status: string(store.Queued)}, nil
}

type draftRunInput struct {
	SlugPath
	IDPath
}

func (s server) getDraftRun(r request, in *draftRunInput) (wire.DraftRun, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.DraftRun{}, err
	}
	run, err := s.site.Setting.Run(r.ctx, draft, in.id())
	if err != nil {
		return wire.DraftRun{}, err
	}
	return newDraftRun(run, r.locale()), nil
}

func (s server) checkDraft(r request, in *SlugPath) (wire.UploadReceipt, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.UploadReceipt{}, err
	}
	receipt, err := s.site.Setting.CheckDraft(r.ctx, draft)
	if err != nil {
		return wire.UploadReceipt{}, err
	}
	version, err := s.site.Setting.Version(r.ctx, r.actor, in.Slug, receipt.Version)
	if err != nil {
		return wire.UploadReceipt{}, err
	}
	return newVersion(version, r.locale()).UploadReceipt, nil
}

func (s server) reviewDraft(r request, in *SlugPath) (wire.DraftReview, error) {
	draft, err := s.site.Setting.GetDraft(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.DraftReview{}, err
	}
	review, err := s.site.Setting.Review(r.ctx, draft)
	if err != nil {
		return wire.DraftReview{}, err
	}
	return newDraftReview(review, r.locale()), nil
}
