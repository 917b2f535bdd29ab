package pages

import (
	"errors"
	"html/template"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/problems"
	"quarry/internal/web/httpx"
)

// document is what the template of that name is given.
type document struct {
	HTML     template.HTML
	Language string
	PDF      string // its address
}

func (s *Server) statementOf(v *visit, p problems.Problem) document {
	return pickDocument(v, p.Content.Statement, p.FilesPath())
}

// pickDocument takes the language that the query names, or else the reader's.
func pickDocument(v *visit, documents problem.Documents, filesPath string) document {
	language := v.Query("text")
	source, isNamed := documents.ByLanguage[language]
	if !isNamed {
		language, source = i18n.Pick(v.locale, documents.ByLanguage)
	}
	picked := document{HTML: template.HTML(statement.Stored(documents, language, filesPath)), Language: language}
	if source.PDF != "" {
		picked.PDF = statement.Address(filesPath, source.PDF)
	}
	return picked
}

// sendDocumentFile lets a browser show an image or a PDF, unless that is an attachment or an input.
func sendDocumentFile(v *visit, file download.File) error {
	if strings.HasPrefix(file.Name, problem.AttachmentsFolder) || strings.HasPrefix(file.Name, problem.InputsFolder) {
		return httpx.Send(v.Context, file, httpx.Save)
	}
	return httpx.Send(v.Context, file, httpx.ShowIfSafe)
}

func (s *Server) statementFile(v *visit) error {
	file, err := s.site.Problems.StatementFile(v.ctx, v.actor, v.slug(), v.versionNumber(), v.fileName())
	if err != nil {
		return err
	}
	return sendDocumentFile(v, file)
}

func (s *Server) writeUpFile(v *visit) error {
	file, err := s.site.Problems.WriteUpFile(v.ctx, v.actor, v.slug(), v.fileName())
	if err != nil {
		return err
	}
	return sendDocumentFile(v, file)
}

type writeUpPage struct {
	Slug     string
	Document *document // nil until the problem is solved or given up
}

func (s *Server) writeUp(v *visit) error {
	p, err := s.site.Problems.WriteUp(v.ctx, v.actor, v.slug())
	unsolved := errors.Is(err, access.ErrUnsolved)
	if err != nil && !unsolved {
		return err
	}
	page := writeUpPage{Slug: p.Slug}
	if !unsolved {
		page.Document = new(pickDocument(v, p.Content.WriteUp, p.WriteUpPath()))
	}
	return s.show(v, "writeup", p.Title(v.locale)+" · "+v.locale.Say("problem.write_up"), page)
}

func (s *Server) giveUp(v *visit) error {
	if err := s.site.Problems.GiveUp(v.ctx, v.actor, v.slug()); err != nil {
		return err
	}
	return v.redirect("/problems/" + v.slug() + "/solution")
}
