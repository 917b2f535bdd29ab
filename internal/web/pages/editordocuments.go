package pages

import (
	"cmp"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
)

// documentPage is for a statement or a write-up in one language.
type documentPage struct {
	importer.Document
	Text     setting.Text
	Exists   bool
	Written  map[string]bool // the languages that it has
	PDF      string          // the path of one in this language, if there is one
	Images   []string        // their paths within Folder
	Preview  document
	Warnings []i18n.Message
}

// Folder is where its images are.
func (p documentPage) Folder() string { return path.Dir(p.Path) }

// PDFName is what a PDF must be called to stand for the document.
func (p documentPage) PDFName() string {
	return strings.TrimSuffix(path.Base(p.Path), path.Ext(p.Path)) + ".pdf"
}

func (s *Server) showDocument(v *visit, e *editor) (any, error) {
	page, err := findDocument(v, e)
	if err != nil {
		return nil, err
	}
	if page.Text, err = s.site.Setting.Text(v.ctx, e.Draft.Files[page.Path], problem.MaxSource); err != nil {
		return nil, err
	}
	preview, err := s.site.Setting.Preview(v.ctx, e.Draft, page.Path, e.FilesPath())
	if err != nil {
		return nil, err
	}
	page.Preview = document{HTML: template.HTML(preview.HTML), Language: page.Language}
	page.Warnings = preview.Warnings
	for _, file := range slices.Sorted(maps.Keys(e.Draft.Files)) {
		_, _, isDocument := importer.ParseDocument(file)
		if name, isThere := strings.CutPrefix(file, page.Folder()+"/"); isThere && !isDocument {
			page.Images = append(page.Images, name)
		}
	}
	return page, nil
}

// findDocument goes by the query's language, or else the reader's. It names a new file if there is none.
func findDocument(v *visit, e *editor) (documentPage, error) {
	documents, stem := e.Statements, e.StatementFolder()+"/problem."
	if e.Part == "write-up" {
		documents, stem = e.WriteUps, "solution/solution."
	}
	page := documentPage{Written: map[string]bool{}}
	for _, document := range documents {
		page.Written[document.Language] = true
	}
	usual, _ := i18n.Pick(v.locale, page.Written)
	titled, _ := i18n.Pick(v.locale, e.Package.Titles)
	language := cmp.Or(v.Query("language"), usual, titled, string(v.locale))

	fresh, _, isValid := importer.ParseDocument(stem + language + "." + cmp.Or(v.Query("format"), "md"))
	if !isValid || fresh.Format == problem.PDF {
		return documentPage{}, refusal.Invalid("bad_language_tag")
	}
	page.Document = fresh
	for _, document := range documents {
		switch {
		case document.Language != language:
		case document.Format == problem.PDF:
			page.PDF = document.Path
		case !page.Exists || page.Format != problem.Markdown: // Readers get the Markdown of two.
			page.Document, page.Exists = document, true
		}
	}
	return page, nil
}
