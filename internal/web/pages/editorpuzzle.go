package pages

import (
	"cmp"
	"slices"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/setting"
	"quarry/internal/store"
)

type puzzlePage struct {
	Path string // the secret's
	Text setting.Text
	Run  shownRun
}

// secretPath is where the secret is, or is to be.
func (e *editor) secretPath() string {
	return cmp.Or(e.Package.Reference, "submissions/accepted/reference.go")
}

// Signature is what the form of bounds was drawn for.
func (e *editor) Signature() string {
	params := make([]string, len(e.Puzzle.Params))
	for i, param := range e.Puzzle.Params {
		params[i] = param.Type + " " + param.Name
	}
	return e.Puzzle.Returns + " Puzzle(" + strings.Join(params, ", ") + ")"
}

func (s *Server) showPuzzle(v *visit, e *editor) (_ any, err error) {
	page := puzzlePage{Path: e.secretPath()}
	if page.Text, err = s.site.Setting.Text(v.ctx, e.Draft.Files[page.Path], problem.MaxSource); err != nil {
		return nil, err
	}
	page.Run, err = s.findRun(v, e, func(asked result.DraftRequest) bool { return asked.Language+asked.Program == "" })
	return page, err
}

// savePuzzle has it built again, if it can be read.
func (s *Server) savePuzzle(v *visit, e *editor) error {
	texts, err := s.typedFile(v, e, e.secretPath())
	if err != nil {
		return err
	}
	saved, err := s.edit(v, importer.Edit{Puzzle: puzzleOfForm(v, e), Write: texts})
	if err != nil {
		return err
	}
	if err := s.startRun(v, result.DraftRequest{}); err != nil {
		return err
	}
	return v.redirectSaved(e.Path("puzzle"), saved)
}

// puzzleOfForm passes over the bounds of a parameter that the secret no longer has, or that has another type.
func puzzleOfForm(v *visit, e *editor) *importer.PuzzleEdit {
	form := &importer.PuzzleEdit{
		Clues:     map[string]string{},
		Examples:  strings.Split(v.typedText("examples"), "\n"),
		Probes:    new(v.PostForm("probes") == "true"),
		Tolerance: new(strings.TrimSpace(v.PostForm("tolerance"))),
		Budget:    new(strings.TrimSpace(v.PostForm("budget"))),
		Starters:  startersOfForm(v),
		Hints:     hintsOfForm(v),
	}
	for _, language := range e.Languages() {
		if field := "clue." + language; v.Request.PostForm.Has(field) {
			form.Clues[language] = v.typedText(field)
		}
	}
	for _, param := range e.Puzzle.Params {
		field := func(name string) string { return v.PostForm(param.Name + "." + name) }
		ends := func(name string) [2]string {
			return [2]string{strings.TrimSpace(field(name + ".least")), strings.TrimSpace(field(name + ".most"))}
		}
		if field("type") == param.Type {
			form.Params = append(form.Params, importer.ParamForm{
				Name:        param.Name,
				Range:       ends("range"),
				Length:      ends("length"),
				InnerLength: ends("inner_length"),
				Alphabet:    field("alphabet"),
			})
		}
	}
	return form
}

// boundFields is what the template draft-ends is given.
type boundFields struct {
	view
	Name  string // of the parameter
	Bound string
	Ends  [2]string
}

func (v view) BoundFields(name, bound string, ends [2]string) boundFields {
	return boundFields{view: v, Name: name, Bound: bound, Ends: ends}
}

type playPage struct {
	Languages []store.Language
	Language  store.Language
	Source    string
	Run       shownRun
	// Built has the rows that a player begins with.
	Built shownRun
}

// showPlay begins from the setter's last try in the language, or else from what a contestant would be given.
func (s *Server) showPlay(v *visit, e *editor) (_ any, err error) {
	var page playPage
	if page.Languages, err = s.site.Setting.PuzzleLanguages(v.ctx); err != nil {
		return nil, err
	}
	if len(page.Languages) == 0 || len(e.Faults) > 0 {
		return page, nil
	}
	wanted := cmp.Or(v.Query("language"), v.cookie(languageCookie), "python")
	i := slices.IndexFunc(page.Languages, func(language store.Language) bool { return language.ID == wanted })
	page.Language = page.Languages[max(i, 0)]
	if page.Built, err = s.findRun(v, e, func(result.DraftRequest) bool { return true }); err != nil {
		return nil, err
	}
	page.Run, err = s.findRun(v, e, func(asked result.DraftRequest) bool { return asked.Language == page.Language.ID })
	v.waiting = page.Run.IsPending() || page.Built.IsPending()
	syntax := page.Language.Syntax
	page.Source = cmp.Or(e.Package.Templates[syntax], harness.Starter(syntax, e.Package.Puzzle))
	if page.Run.Latest != nil && v.Query("afresh") == "" {
		page.Source = page.Run.Latest.Request.Source
	}
	return page, err
}

func (s *Server) play(v *visit, e *editor) error {
	request := result.DraftRequest{Language: v.PostForm("language"), Source: v.typedText("text")}
	if _, err := s.site.Setting.StartRun(v.ctx, e.Draft, request); err != nil {
		return err
	}
	return v.redirect(e.Path("play", "language", request.Language))
}
