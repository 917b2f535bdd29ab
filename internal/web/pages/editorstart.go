package pages

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/paging"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func (s *Server) newProblem(v *visit) error {
	start := setting.Start{Kind: problem.Kind(v.PostForm("kind")), Title: v.PostForm("title"), OnlyNew: true}
	return s.askIfExists(v, s.start(v, v.PostForm("slug"), start), false)
}

// startDraft takes a version's number, or a kind of blank problem, in the field from.
func (s *Server) startDraft(v *visit) error {
	start := setting.Start{Revision: v.formRevision()}
	var err error
	if start.From, err = strconv.Atoi(v.PostForm("from")); err != nil {
		start.Kind = problem.Kind(v.PostForm("from"))
	}
	if _, err := s.site.Setting.GetToEdit(v.ctx, v.actor, v.slug()); err != nil {
		return err
	}
	return s.explainRefusedEdit(v, s.start(v, v.slug(), start))
}

// start has a puzzle built at once, so that its designer opens on its example rows.
func (s *Server) start(v *visit, slug string, start setting.Start) error {
	if _, err := s.site.Setting.StartDraft(v.ctx, v.actor, slug, start); err != nil {
		return inFormsWords(v, err)
	}
	draft, err := s.site.Setting.GetDraft(v.ctx, v.actor, slug)
	if err != nil {
		return err
	}
	outline, err := s.site.Setting.Outline(v.ctx, draft)
	if err != nil {
		return err
	}
	if outline.Puzzle != nil {
		if _, err := s.site.Setting.StartRun(v.ctx, draft, result.DraftRequest{}); err != nil {
			return err
		}
	}
	return v.redirect("/problems/" + slug + "/edit")
}

type historyPage struct {
	Changes  []store.DraftChange
	Versions []setting.Version
	// Shown is the revision whose change the page shows, or 0.
	Shown int64
	Files []changedFile
}

// shownChanges is how many the page lists. The API lists all that are kept.
const shownChanges = 300

func (s *Server) showHistory(v *visit, e *editor) (any, error) {
	changes, err := s.site.Setting.History(v.ctx, e.Problem, 0)
	if err != nil {
		return nil, err
	}
	versions, err := s.site.Setting.Versions(v.ctx, e.Problem, paging.Request{})
	if err != nil {
		return nil, err
	}
	page := historyPage{
		Changes:  paging.Part(foldTyping(changes), 0, shownChanges),
		Versions: versions.Items,
		Shown:    httpx.ParseID(v.Query("change")),
	}
	if page.Shown != 0 {
		page.Files, err = s.readChange(v, e, page.Shown)
	}
	return page, err
}

func (s *Server) readChange(v *visit, e *editor, revision int64) ([]changedFile, error) {
	before, err := s.site.Setting.DraftAt(v.ctx, e.Draft, revision-1)
	if err != nil {
		return nil, err
	}
	after, err := s.site.Setting.DraftAt(v.ctx, e.Draft, revision)
	if err != nil {
		return nil, err
	}
	return s.readChanges(v, importer.ChangedFiles(before.Files, after.Files))
}

// foldTyping keeps the latest few changes, and of the rest the last that someone made to some files in each minute.
func foldTyping(changes []store.DraftChange) []store.DraftChange {
	const unfolded = 20
	if len(changes) <= unfolded {
		return changes
	}
	older := slices.CompactFunc(changes[unfolded:], func(a, b store.DraftChange) bool {
		return a.UserID == b.UserID && slices.Equal(a.Paths, b.Paths) && a.CreatedAt.Unix()/60 == b.CreatedAt.Unix()/60
	})
	return changes[:unfolded+len(older)]
}

func (s *Server) restore(v *visit, e *editor) error {
	earlier := httpx.ParseID(v.PostForm("to"))
	saved, err := s.site.Setting.RestoreDraft(v.ctx, v.actor, v.slug(), v.formRevision(), earlier)
	if err != nil {
		return err
	}
	return v.redirectSaved(e.Path("history"), saved)
}

// draftNews tells an open page, in a sentence, of the latest change that someone else has made since it was drawn.
func (s *Server) draftNews(v *visit) error {
	p, err := s.site.Setting.GetToEdit(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	changes, err := s.site.Setting.History(v.ctx, p, httpx.ParseID(v.Query("after")))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(changes, func(change store.DraftChange) bool { return change.UserID != v.actor.ID })
	if i < 0 {
		v.Status(http.StatusNoContent)
		return nil
	}
	news := v.locale.Say("draft.news", "Name", changes[i].Username, "Files", strings.Join(changes[i].Paths, ", "))
	v.Data(http.StatusOK, "text/plain; charset=utf-8", []byte(news))
	return nil
}
