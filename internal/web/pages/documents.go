package pages

import (
	"errors"
	"html/template"
	"strings"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/web/httpx"
)

// document is what the template of that name is given.
type document struct {
	HTML     template.HTML
	Language string
	PDF      string // its address
}

// documentKey is all that a document's HTML depends on.
type documentKey struct {
	versionID      int64
	base, language string
}

const cachedDocuments = 64

// document takes the reader's language, or the one that the query names.
func (s *Site) document(v *visit, versionID int64, d problem.Documents, base string) document {
	tag, doc := i18n.Pick(v.locale, d.ByLanguage)
	if chosen, ok := d.ByLanguage[v.Query("text")]; ok {
		tag, doc = v.Query("text"), chosen
	}
	key := documentKey{versionID, base, tag}
	out, known := s.documents.Get(key)
	if known {
		return out
	}
	out = document{HTML: template.HTML(statement.Render(doc, d.Files, base)), Language: tag}
	if doc.PDF != "" {
		out.PDF = base + doc.PDF
	}
	s.documents.Add(key, out)
	return out
}

// send answers with a download, or returns its error.
func (v *visit) send(d app.Download, err error) error {
	if err != nil {
		return err
	}
	inline := strings.HasSuffix(v.FullPath(), "*name") && !strings.HasPrefix(d.Name, "attachments/")
	return httpx.Send(v.Context, d, inline)
}

func (s *Site) statementFile(v *visit) error {
	return v.send(s.app.StatementFile(v.ctx, v.caller, v.Param("slug"), v.version(), v.Param("name")[1:]))
}

func (s *Site) writeUpFile(v *visit) error {
	return v.send(s.app.WriteUpFile(v.ctx, v.caller, v.Param("slug"), v.Param("name")[1:]))
}

func (s *Site) writeUp(v *visit) error {
	p, err := s.app.WriteUp(v.ctx, v.caller, v.Param("slug"))
	page := struct {
		Slug     string
		Document *document // nil until it is solved or given up
	}{Slug: p.Slug}
	if err == nil {
		page.Document = new(s.document(v, p.VersionID, p.Content.WriteUp, "/problems/"+p.Slug+"/solution/"))
	} else if !errors.Is(err, app.ErrUnsolved) {
		return err
	}
	return s.show(v, "writeup", app.Title(v.locale, p.Content.Titles, p.Slug)+" · "+v.locale.Say("problem.write_up"), page)
}

func (s *Site) giveUp(v *visit) error {
	return v.then("/problems/"+v.Param("slug")+"/solution", s.app.GiveUp(v.ctx, v.caller, v.Param("slug")))
}
