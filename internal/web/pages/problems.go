package pages

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"quarry/internal/app"
	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/store"
	"quarry/internal/textenc"
	"quarry/internal/web/httpx"
)

// languageCookie remembers the programming language last used.
const languageCookie = "quarry_language"

func (s *Site) problems(v *visit) error {
	page, err := s.app.Problems(v.ctx, v.caller, false, v.page())
	return s.showUnless(err, v, "problems", v.locale.Say("page.problems"), page)
}

type problemPage struct {
	app.Problem
	Title     string
	Statement document
	Closed    *app.Error // why the reader cannot submit
	Options   []languageOption
	Puzzle    *puzzlePanel
	Waiting   bool // the page refreshes itself
	// The form's state.
	Language, Source, Nonce string
	earlier                 *submissionPage // that the source is from
}

type languageOption struct {
	store.Language
	Label string
}

// option falls back on the first language, of which there must be one.
func (p *problemPage) option(id string) languageOption {
	return p.Options[max(0, slices.IndexFunc(p.Options, func(o languageOption) bool { return o.ID == id }))]
}

// Par is that of the form's language.
func (p *problemPage) Par() int {
	if len(p.Options) == 0 {
		return 0
	}
	return p.Content.Pars[p.option(p.Language).Syntax].Size
}

func (p *problemPage) template() string {
	if p.Content.Kind == problem.Puzzle {
		return "puzzle"
	}
	return "problem"
}

func (s *Site) problemPage(v *visit) (*problemPage, error) {
	p, err := s.app.Problem(v.ctx, v.caller, v.Param("slug"), v.Request.FormValue("contest"))
	if v.contest = p.Contest; err != nil {
		return nil, err
	}
	languages, err := s.app.Languages(v.ctx)
	if err != nil {
		return nil, err
	}
	page := &problemPage{Problem: p, Title: app.Title(v.locale, p.Content.Titles, p.Slug), Nonce: rand.Text()}
	for _, l := range languages {
		label := l.Name
		if par, ok := p.Content.Pars[l.Syntax]; ok {
			label = v.locale.Say("problem.option", "Name", l.Name, "Time", seconds(p.Content.Limits.TimeFor(l.ID)), "Par", par.Size)
		}
		if p.Takes(l) {
			page.Options = append(page.Options, languageOption{l, label})
		}
	}
	if page.Statement = v.document(p.Content.Statement, p.FilesPath()); p.Closed(v.caller) != nil {
		page.Closed = app.Explain(p.Closed(v.caller))
	}
	return page, nil
}

// Path is the problem's page, in its contest if it is read through one, with pairs of a name and a value.
func (p *problemPage) Path(pairs ...string) string {
	query := url.Values{}
	for pairs = append(pairs, "contest", p.ContestSlug()); len(pairs) > 0; pairs = pairs[2:] {
		if pairs[1] != "" {
			query.Set(pairs[0], pairs[1])
		}
	}
	return strings.TrimSuffix("/problems/"+p.Slug+"?"+query.Encode(), "?")
}

// MostPoints is what three stars earn.
func (p *problemPage) MostPoints() int {
	if p.Contest == nil {
		return rating.Points(p.Content.Weight, 0, 3)
	} else if p.Contest.Format == contest.Hunt {
		return rating.Points(p.Content.Weight, p.Contest.Base, 3)
	}
	return 0
}

// fillProblemPage gives the form an earlier submission: the one asked for, or a puzzle's last try.
func (s *Site) fillProblemPage(v *visit, page *problemPage) (err error) {
	remembered, _ := v.Cookie(languageCookie)
	chosen, id := v.Request.FormValue("language"), v.Query("from")
	if page.Language = cmp.Or(chosen, remembered); id == "" && page.Content.Puzzle != nil {
		if id, err = s.app.LastTry(v.ctx, v.caller, page.Problem, chosen); err != nil {
			return err
		}
	}
	if id != "" {
		if page.earlier, err = s.submissionPage(v, id); err != nil {
			return err
		}
		page.Language, page.Source = page.earlier.Language, page.earlier.Source
	}
	if page.Content.Puzzle != nil {
		return s.addPuzzle(v, page)
	}
	return nil
}

func (s *Site) problem(v *visit) error {
	page, err := s.problemPage(v)
	if err == nil {
		err = s.fillProblemPage(v, page)
	}
	if err != nil {
		return err
	}
	return s.show(v, page.template(), page.Title, page)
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
	page, err := s.problemPage(v)
	if refusal == nil {
		v.setCookie(languageCookie, draft.Language, 365*24*time.Hour)
		if err == nil && page.Content.Puzzle != nil { // whose table belongs beside the editor
			return v.goTo(page.Path("from", app.FormatID(receipt.ID)))
		}
		return v.goTo("/submissions/" + app.FormatID(receipt.ID))
	}
	if err != nil || !v.caller.SignedIn() || s.fillProblemPage(v, page) != nil {
		return refusal
	}
	v.Writer.Header().Del("Refresh") // which would lose the refused source
	page.Waiting = false
	page.Language, page.Source = draft.Language, textenc.Decode(draft.Source)
	return s.refuse(v, refusal, page.template(), page.Title, page)
}

func (s *Site) languages(v *visit) error {
	languages, err := s.app.Languages(v.ctx)
	return s.showUnless(err, v, "languages", v.locale.Say("page.languages"), languages)
}

func (s *Site) leaderboard(v *visit) error {
	page, err := s.app.Leaderboard(v.ctx, v.page())
	return s.showUnless(err, v, "leaderboard", v.locale.Say("page.leaderboard"), page)
}
