package pages

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"html/template"
	"time"

	"quarry/internal/app"
	"quarry/internal/store"
	"quarry/internal/textenc"
	"quarry/internal/web/httpx"
)

// languageCookie remembers the programming language last used.
const languageCookie = "quarry_language"

func (s *Site) problems(v *visit) error {
	page, err := s.app.Problems(v.ctx, v.caller, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "problems", v.locale.Say("page.problems"), page)
}

type problemPage struct {
	store.Problem
	Title        string
	Statement    template.HTML
	StatementTag string // its language
	Options      []languageOption
	// The form's state.
	Language, Source, Nonce string
}

type languageOption struct{ ID, Label string }

func (s *Site) problemPage(v *visit) (*problemPage, error) {
	p, err := s.app.Problem(v.ctx, v.caller, v.Param("slug"))
	if err != nil {
		return nil, err
	}
	languages, err := s.app.Languages(v.ctx)
	if err != nil {
		return nil, err
	}
	page := &problemPage{Problem: p, Title: app.Title(v.locale, p.Content.Titles, p.Slug), Nonce: rand.Text()}
	for _, l := range languages {
		label := l.Name
		if par, ok := p.Content.Pars[l.ID]; ok {
			label = v.locale.Say("problem.option", "Name", l.Name, "Time", seconds(p.Content.Limits.TimeFor(l.ID)), "Par", par.Size)
		}
		page.Options = append(page.Options, languageOption{l.ID, label})
	}
	var statement string
	page.StatementTag, statement = v.locale.Pick(p.Content.Statements)
	page.Statement, err = renderMarkdown(statement)
	return page, err
}

func (s *Site) problem(v *visit) error {
	page, err := s.problemPage(v)
	if err != nil {
		return err
	}
	page.Language, _ = v.Cookie(languageCookie)
	if id := v.Query("from"); id != "" {
		earlier, err := s.submissionPage(v, id)
		if err != nil {
			return err
		}
		page.Language, page.Source = earlier.Language, earlier.Source
	}
	return s.show(v, "problem", page.Title, page)
}

func (s *Site) submit(v *visit) error {
	draft, err := httpx.FormDraft(v.Request)
	if err != nil {
		return err
	}
	draft.Problem = v.Param("slug")
	// A double click sends one submission. Going back, editing and sending again sends another.
	if nonce := v.PostForm("nonce"); nonce != "" {
		draft.IdempotencyKey = fmt.Sprintf("form-%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", nonce, draft.Language, draft.Source)))
	}
	receipt, refusal := s.app.Submit(v.ctx, v.caller, draft)
	if refusal == nil {
		v.setCookie(languageCookie, draft.Language, 365*24*time.Hour)
		return v.goTo("/submissions/" + app.FormatID(receipt.ID))
	}
	page, err := s.problemPage(v)
	if err != nil || !v.caller.SignedIn() {
		return refusal
	}
	page.Language, page.Source = draft.Language, textenc.Decode(draft.Source)
	return s.refuse(v, refusal, "problem", page.Title, page)
}

func (s *Site) languages(v *visit) error {
	languages, err := s.app.Languages(v.ctx)
	if err != nil {
		return err
	}
	return s.show(v, "languages", v.locale.Say("page.languages"), languages)
}

func (s *Site) leaderboard(v *visit) error {
	page, err := s.app.Leaderboard(v.ctx, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "leaderboard", v.locale.Say("page.leaderboard"), page)
}
