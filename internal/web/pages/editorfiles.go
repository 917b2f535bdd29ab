package pages

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
	"quarry/internal/web/httpx"
)

func (s *Server) showPrograms(_ *visit, e *editor) (any, error) {
	if e.Puzzle != nil {
		return importer.SolutionRoles, nil
	}
	return importer.Roles, nil
}

// RoleName is a solution's folder as it is, if that means nothing to Quarry.
func (v view) RoleName(role string) string {
	if slices.Contains(importer.Roles, role) {
		return v.Named("program", role)
	}
	return role
}

func (s *Server) addProgram(v *visit, e *editor) error {
	program := importer.NewProgram{Role: v.PostForm("role"), Name: v.PostForm("name")}
	saved, err := s.edit(v, importer.Edit{Program: &program})
	if err != nil {
		return err
	}
	return v.redirect(e.Path("file", "path", saved.Made[0]))
}

// editorRows is how many tests or files a page lists.
const editorRows = 100

// rowRange is the part of a list that a page shows. It counts from 0.
type rowRange struct{ From, To, Total int }

func newRowRange(v *visit, total int) rowRange {
	from := int(min(max(httpx.ParseID(v.Query("from")), 0), int64(max(total-1, 0))))
	return rowRange{From: from, To: min(from+editorRows, total), Total: total}
}

// Previous is where the page before begins.
func (r rowRange) Previous() int { return max(r.From-editorRows, 0) }

type filesPage struct {
	rowRange
	Paths []string
	Sizes map[string]unit.Bytes
}

// showFiles leaves out the inputs and the answers that the list of tests shows.
func (s *Server) showFiles(v *visit, e *editor) (any, error) {
	files := maps.Clone(e.Draft.Files)
	for _, test := range e.Tests {
		delete(files, test.Input)
		delete(files, test.Answer)
	}
	page := filesPage{rowRange: newRowRange(v, len(files))}
	page.Paths = slices.Sorted(maps.Keys(files))[page.From:page.To]
	var err error
	page.Sizes, err = s.site.Setting.Sizes(v.ctx, e.Draft, page.Paths)
	return page, err
}

func (s *Server) removeFiles(v *visit, e *editor) error {
	paths := v.PostFormArray("remove")
	if len(paths) == 0 {
		return refusal.Invalid("nothing_ticked")
	}
	return s.editAndReturn(v, importer.Edit{Remove: paths}, v.returnPath(e.Path("files")))
}

type filePage struct {
	Path   string
	Exists bool
	Text   setting.Text
	Syntax string
	// Program is nil unless the file is one, or part of one.
	Program *importer.Program
	Run     shownRun
	Asked   result.DraftRequest // by the latest run
}

// Role is "" for a file that is no program's.
func (p filePage) Role() string {
	if p.Program == nil {
		return ""
	}
	return p.Program.Role
}

func (s *Server) showFile(v *visit, e *editor) (any, error) {
	name := strings.TrimSpace(v.Query("path"))
	if name == "" {
		return nil, refusal.NotFound("no_page")
	}
	page := filePage{Path: name, Exists: e.Draft.Files[name] != "", Program: e.ProgramOf(name)}
	var err error
	if page.Text, err = s.site.Setting.Text(v.ctx, e.Draft.Files[name], problem.MaxSource); err != nil {
		return nil, err
	}
	if page.Syntax, err = s.syntaxOf(v, name); err != nil || page.Program == nil {
		return page, err
	}
	e.Tab = "programs"
	page.Run, err = s.findRun(v, e, func(asked result.DraftRequest) bool { return asked.Program == page.Program.Path })
	if page.Run.Latest != nil {
		page.Asked = page.Run.Latest.Request
	}
	return page, err
}

// syntaxOf is "" for a file in no language that the site has.
func (s *Server) syntaxOf(v *visit, name string) (string, error) {
	extension := strings.ToLower(path.Ext(name))
	if slices.Contains([]string{".cc", ".cxx", ".h", ".hpp"}, extension) {
		extension = ".cpp"
	}
	languages, err := s.site.Problems.Languages(v.ctx)
	for _, language := range languages {
		if language.Extension == extension {
			return language.Syntax, nil
		}
	}
	return "", err
}

// typedFile is what to write of a form's text. It is nothing if the file reads so already, for saving it would still
// change its encoding and its line ends.
func (s *Server) typedFile(v *visit, e *editor, name string) (map[string]string, error) {
	old, err := s.site.Setting.Text(v.ctx, e.Draft.Files[name], problem.MaxSource)
	if err != nil {
		return nil, err
	}
	typed := v.typedText("text")
	if !v.Request.PostForm.Has("text") || e.Draft.Files[name] != "" && old.IsEditable() && old.Content == typed {
		return map[string]string{}, nil
	}
	return map[string]string{name: typed}, nil
}

// saveFile is for a document too. It runs a program once that is saved, if it is asked to.
func (s *Server) saveFile(v *visit, e *editor) error {
	name := v.PostForm("path")
	texts, err := s.typedFile(v, e, name)
	if err != nil {
		return err
	}
	saved, err := s.edit(v, importer.Edit{Write: texts})
	if err != nil {
		return err
	}
	if program := e.ProgramOf(name); program != nil && v.PostForm("do") == "run" {
		err := s.startRun(v, result.DraftRequest{
			Program: program.Path,
			Test:    v.PostForm("test"),
			Input:   v.typedText("input"),
			Answer:  v.typedText("answer"),
			Output:  v.typedText("output"),
			Args:    strings.Fields(v.PostForm("args")),
		})
		if err != nil {
			return err
		}
	}
	return v.redirectSaved(v.Request.URL.RequestURI(), saved)
}

// sendToDraft goes back to the page that the address names, and tells it what was made.
func (s *Server) sendToDraft(v *visit) error {
	if _, err := s.site.Setting.GetToEdit(v.ctx, v.actor, v.slug()); err != nil {
		return err
	}
	return s.withUpload(v, setting.DraftForm, s.finishDraftUpload)
}

func (s *Server) finishDraftUpload(v *visit, upload *setting.Upload) error {
	saved, err := s.site.Setting.FinishDraftUpload(v.ctx, v.slug(), upload)
	if err != nil {
		return s.explainRefusedEdit(v, err)
	}
	back := v.returnPath("/problems/" + v.slug() + "/edit/files")
	const mostNamed = 5 // The address must stay short.
	for _, name := range paging.Part(saved.Made, 0, mostNamed) {
		back = withQuery(back, "made", name)
	}
	for _, name := range paging.Part(saved.LeftOut, 0, mostNamed) {
		back = withQuery(back, "left_out", name)
	}
	back = withQuery(back, "left_out_count", strconv.Itoa(len(saved.LeftOut)))
	return v.redirectSaved(withQuery(back, "count", strconv.Itoa(len(saved.Made))), saved)
}

// Queries has each value of a parameter.
func (v view) Queries(name string) []string { return v.visit.QueryArray(name) }

func (s *Server) exportDraft(v *visit) error {
	draft, err := s.site.Setting.GetDraft(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	file, err := s.site.Setting.ExportDraft(v.ctx, draft)
	if err != nil {
		return err
	}
	return httpx.Send(v.Context, file, httpx.Save)
}

func (s *Server) draftFile(v *visit) error {
	draft, err := s.site.Setting.GetDraft(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	file, err := s.site.Setting.DraftFile(v.ctx, draft, v.fileName())
	if err != nil {
		return err
	}
	return httpx.Send(v.Context, file, httpx.ShowAfresh)
}
