package pages

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/result"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// editorPart is a page of the editor, at /problems/SLUG/edit/NAME. Its template is edit-NAME.
type editorPart struct {
	show func(*Server, *visit, *editor) (any, error)
	save func(*Server, *visit, *editor) error
	tab  string // that it is under, if it has none of its own
}

var editorParts = map[string]editorPart{
	"settings":  {show: (*Server).showSettings, save: (*Server).saveSettings},
	"statement": {show: (*Server).showDocument, save: (*Server).saveFile},
	"write-up":  {show: (*Server).showDocument, save: (*Server).saveFile},
	"tests":     {show: (*Server).showTests, save: (*Server).saveTests},
	"test":      {show: (*Server).showTest, save: (*Server).saveTest, tab: "tests"},
	"programs":  {show: (*Server).showPrograms, save: (*Server).addProgram},
	"files":     {show: (*Server).showFiles, save: (*Server).removeFiles},
	"file":      {show: (*Server).showFile, save: (*Server).saveFile, tab: "files"},
	"puzzle":    {show: (*Server).showPuzzle, save: (*Server).savePuzzle},
	"play":      {show: (*Server).showPlay, save: (*Server).play},
	"history":   {show: (*Server).showHistory, save: (*Server).restore},
	"review":    {show: (*Server).showReview, save: (*Server).checkOrPublish},
}

// editor is what every part's template is given.
type editor struct {
	setting.Draft
	*importer.Outline
	Part   string
	Tab    string
	Newest int // the number of the problem's newest version that has not failed
	Own    any // the part's own struct
}

// Tabs are in the order in which a problem is usually written.
func (e *editor) Tabs() []string {
	if e.Puzzle != nil {
		return []string{"puzzle", "play", "settings", "programs", "write-up", "files", "history", "review"}
	}
	return []string{"statement", "programs", "tests", "settings", "write-up", "files", "history", "review"}
}

// Path is the address of a part, with a query of names and values.
func (e *editor) Path(part string, pairs ...string) string {
	return withQuery("/problems/"+e.Problem.Slug+"/edit/"+part, pairs...)
}

// FileAddress is where a file of the draft can be had.
func (e *editor) FileAddress(name string) string {
	return (&url.URL{Path: e.FilesPath() + name}).EscapedPath()
}

// withQuery leaves out the names whose values are empty.
func withQuery(address string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	switch {
	case len(query) == 0:
		return address
	case strings.Contains(address, "?"):
		return address + "&" + query.Encode()
	default:
		return address + "?" + query.Encode()
	}
}

// openEditor returns the problem beside setting.ErrNoDraft too.
func (s *Server) openEditor(v *visit) (*editor, error) {
	draft, err := s.site.Setting.GetDraft(v.ctx, v.actor, v.slug())
	e := &editor{Draft: draft}
	if err != nil {
		return e, err
	}
	if e.Outline, err = s.site.Setting.Outline(v.ctx, draft); err != nil {
		return nil, err
	}
	e.Part = cmp.Or(v.Param("part"), e.Tabs()[0])
	part, exists := editorParts[e.Part]
	if !exists {
		return nil, refusal.NotFound("no_page")
	}
	e.Tab = cmp.Or(part.tab, e.Part)
	return e, nil
}

// isForOtherKind is true of a part that the draft had before it was started again as another kind of problem.
func (e *editor) isForOtherKind() bool { return !slices.Contains(e.Tabs(), e.Tab) }

func (s *Server) showEditor(v *visit) error {
	e, err := s.openEditor(v)
	if errors.Is(err, setting.ErrNoDraft) {
		return v.redirect("/problems/" + v.slug() + "/manage")
	}
	if err != nil {
		return err
	}
	if v.Param("part") == "" || e.isForOtherKind() {
		return v.redirect(e.Path(e.Tabs()[0]))
	}
	if e.Newest, err = s.site.Setting.NewestVersion(v.ctx, e.Draft); err != nil {
		return err
	}
	if e.Own, err = editorParts[e.Part].show(s, v, e); err != nil {
		return err
	}
	v.hasEditor = true
	template := "edit-" + e.Part
	if e.Part == "write-up" {
		template = "edit-statement"
	}
	return s.show(v, template, problems.Title(v.locale, e.Package.Titles, e.Problem.Slug), e)
}

func (s *Server) saveInEditor(v *visit) error {
	e, err := s.openEditor(v)
	if err != nil {
		return err
	}
	if e.isForOtherKind() {
		return refusal.Conflict("draft_too_old")
	}
	return s.explainRefusedEdit(v, editorParts[e.Part].save(s, v, e))
}

// formRevision is the one at which the form was drawn.
func (v *visit) formRevision() int64 { return httpx.ParseID(v.PostForm("revision")) }

// typedText is a text area's, with the line ends that it had there.
func (v *visit) typedText(name string) string {
	return strings.ReplaceAll(v.PostForm(name), "\r\n", "\n")
}

func (s *Server) edit(v *visit, edit importer.Edit) (setting.Saved, error) {
	return s.site.Setting.EditDraft(v.ctx, v.actor, v.slug(), v.formRevision(), edit)
}

// editAndReturn makes an edit, and goes to an address.
func (s *Server) editAndReturn(v *visit, edit importer.Edit, address string) error {
	saved, err := s.edit(v, edit)
	if err != nil {
		return err
	}
	return v.redirectSaved(address, saved)
}

// redirectSaved names the revision in the address. A script takes it from there, since by the time that the page is
// drawn someone else may have made another.
func (v *visit) redirectSaved(address string, saved setting.Saved) error {
	return v.redirect(withQuery(address, "saved", strconv.FormatInt(saved.Revision, 10)))
}

// startRun is for the draft as it is after an edit.
func (s *Server) startRun(v *visit, request result.DraftRequest) error {
	draft, err := s.site.Setting.GetDraft(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	_, err = s.site.Setting.StartRun(v.ctx, draft, request)
	return err
}

// shownRun is what the template draft-run is given.
type shownRun struct {
	Latest *store.DraftRun // nil if there has been none
	// Outcome is that of the latest that is done, which stays in view while another is waited for.
	Outcome    *result.DraftOutcome
	IsOutdated bool // the draft has changed since
}

// IsPending reports whether the page is waiting for a worker.
func (r shownRun) IsPending() bool { return r.Latest != nil && r.Latest.Outcome == nil }

// findRun looks among the actor's for those that asked a kind of thing.
func (s *Server) findRun(v *visit, e *editor, isWanted func(result.DraftRequest) bool) (shown shownRun, err error) {
	runs, err := s.site.Setting.Runs(v.ctx, e.Draft)
	if err != nil {
		return shownRun{}, err
	}
	for _, run := range runs {
		if !isWanted(run.Request) {
			continue
		}
		if shown.Latest == nil {
			shown.Latest = &run
		}
		if run.Outcome != nil {
			shown.Outcome = run.Outcome
			shown.IsOutdated = run.Revision != e.Revision
			break
		}
	}
	v.waiting = shown.IsPending()
	return shown, nil
}
