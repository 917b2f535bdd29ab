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
	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

const (
	// languageCookie remembers the programming language last used.
	languageCookie = "quarry_language"
	listedAttempts = 20
)

// workspace is a problem beside an editor. Its forms work by themselves; the scripts send them in
// the background, and swap in the parts of the answer that have changed.
type workspace struct {
	app.Problem
	Title     string
	Statement document
	Closed    *app.Error // why the reader cannot submit
	// Elsewhere is a contest in which this problem would score, as it does not here.
	Elsewhere *app.Contest
	Options   []languageOption
	Puzzle    *puzzlePanel
	Attempts  []store.Submission
	// The result that is shown is a run's, or else a submission's.
	Run *store.Trial
	Try *submissionPage
	// The form's state.
	Language, Source, Nonce string
	Own                     result.OwnTest
}

type languageOption struct {
	store.Language
	Starter string
	Facts   string // its time limit and par
}

// Option is the form's language, or else the first.
func (w *workspace) Option() languageOption {
	if len(w.Options) == 0 {
		return languageOption{}
	}
	return w.Options[max(0, slices.IndexFunc(w.Options, func(o languageOption) bool { return o.ID == w.Language }))]
}

// Path is the problem's page, in its contest if it is read through one, with pairs of a name and a value.
func (w *workspace) Path(pairs ...any) string {
	query := url.Values{}
	for pairs = append(pairs, "contest", w.ContestSlug()); len(pairs) > 0; pairs = pairs[2:] {
		if pairs[1] != "" {
			query.Set(fmt.Sprint(pairs[0]), fmt.Sprint(pairs[1]))
		}
	}
	return strings.TrimSuffix("/problems/"+w.Slug+"?"+query.Encode(), "?")
}

// MostPoints is what three stars earn.
func (w *workspace) MostPoints() int {
	if w.Contest == nil {
		return rating.Points(w.Content.Weight, 0, 3)
	} else if w.Contest.Format == contest.Hunt {
		return rating.Points(w.Content.Weight, w.Contest.Base, 3)
	}
	return 0
}

// Awaited is the ID of the oldest attempt that is still pending. A browser has few connections, so
// the list follows one at a time.
func (w *workspace) Awaited() (id int64) {
	for _, a := range w.Attempts {
		if a.Status != store.Done {
			id = a.ID
		}
	}
	return id
}

func (s *Site) newWorkspace(v *visit) (*workspace, error) {
	p, err := s.app.Problem(v.ctx, v.caller, v.Param("slug"), v.Request.FormValue("contest"))
	if v.contest = p.Contest; err != nil {
		return nil, err
	}
	languages, err := s.app.Languages(v.ctx)
	w := &workspace{Problem: p, Title: app.Title(v.locale, p.Content.Titles, p.Slug), Nonce: rand.Text(), Statement: s.document(v, p.VersionID, p.Content.Statement, p.FilesPath())}
	starters := p.Starters()
	for _, l := range languages {
		facts := seconds(p.Content.Limits.TimeFor(l.ID))
		if par := rating.ParFor(p.Content.Pars, l.Syntax).Size; par > 0 && w.MostPoints() > 0 {
			facts += " · " + v.locale.Say("problem.three_stars", "Size", view{}.StarLimits(par).Three)
		}
		if p.Takes(l) {
			w.Options = append(w.Options, languageOption{l, starters[l.Syntax], facts})
		}
	}
	if closed := p.Closed(v.caller); closed != nil {
		w.Closed = app.Explain(closed)
	}
	if v.styled = true; err == nil {
		w.Elsewhere, err = s.app.CouldScoreIn(v.ctx, v.caller, p)
	}
	return w, err
}

// fill gives the editor the run or the submission that the query names, else the last try, else a starter.
func (s *Site) fill(v *visit, w *workspace) (err error) {
	remembered, _ := v.Cookie(languageCookie)
	w.Language = cmp.Or(v.Request.FormValue("language"), remembered, "python")
	if id := v.Query("run"); id != "" {
		err = s.fillRun(v, w, id)
	} else if v.caller.SignedIn() {
		err = s.fillTry(v, w, cmp.Or(v.Query("try"), v.Query("from")))
	}
	if err == nil && v.caller.SignedIn() {
		var page app.Page[store.Submission]
		page, err = s.app.Submissions(v.ctx, v.caller, app.SubmissionFilter{Problem: w.Slug, Contest: w.ContestSlug()}, app.PageRequest{Limit: listedAttempts})
		w.Attempts = page.Items
	}
	if w.Language, w.Source = w.Option().ID, cmp.Or(w.Source, w.Option().Starter); err == nil && w.Content.Puzzle != nil {
		err = s.addPuzzle(v, w)
	}
	return err
}

func (s *Site) fillRun(v *visit, w *workspace, id string) error {
	run, err := s.app.Trial(v.ctx, v.caller, store.RunTrial, id)
	if err != nil && app.Explain(err).Kind == app.NotFound { // only the last few are kept
		return nil
	} else if err != nil {
		return err
	}
	request := run.Request.Run
	w.Run, w.Language, w.Source, w.Own = &run, request.Language, request.Source, *cmp.Or(request.Own, &result.OwnTest{})
	v.waiting = run.Status != store.Done
	return nil
}

func (s *Site) fillTry(v *visit, w *workspace, id string) (err error) {
	if id == "" {
		id, err = s.app.LastTry(v.ctx, v.caller, w.Problem, v.Request.FormValue("language"))
	}
	if err != nil || id == "" {
		return err
	}
	if w.Try, err = s.submissionPage(v, id, w.Content.Samples); err != nil {
		return err
	}
	if w.Language, w.Source = w.Try.Language, w.Try.Source; w.Try.Report == nil || w.Try.Report.Rating == 0 {
		return nil
	} else if w.Contest != nil {
		w.Try.NextUp = &level{Title: w.Contest.Title, Path: "/contests/" + w.Contest.Slug}
	} else if w.Content.Puzzle != nil {
		_, w.Try.NextUp, err = s.trail(v)
	}
	return err
}

func (s *Site) workspace(v *visit) error {
	w, err := s.newWorkspace(v)
	if err == nil {
		err = s.fill(v, w)
	}
	if err != nil {
		return err
	}
	return s.show(v, "workspace", w.Title, w)
}

func (v *visit) ownTest() result.OwnTest {
	return result.OwnTest{Input: v.PostForm("input"), Expected: v.PostForm("expected")}
}

// send submits the editor's program, or runs it.
func (s *Site) send(v *visit) error {
	draft, err := httpx.FormDraft(v.Request)
	if err != nil {
		return err
	}
	draft.Problem = v.Param("slug")
	name, id, refusal := s.start(v, draft)
	if refusal == nil {
		v.setCookie(languageCookie, draft.Language, 365*24*time.Hour)
		query := url.Values{name: {app.FormatID(id)}}
		if draft.Contest != "" {
			query.Set("contest", draft.Contest)
		}
		return v.goTo("/problems/" + draft.Problem + "?" + query.Encode() + "#result")
	}
	w, err := s.newWorkspace(v)
	if err != nil || !v.caller.SignedIn() || s.fill(v, w) != nil {
		return refusal
	}
	v.waiting = false // a reload would lose the refused source
	w.Language, w.Source, w.Own = draft.Language, textenc.Decode(draft.Source), v.ownTest()
	return s.refuse(v, refusal, "workspace", w.Title, w)
}

// start returns the query that shows what it has started.
func (s *Site) start(v *visit, draft app.Draft) (name string, id int64, err error) {
	if what := v.PostForm("run"); what != "" {
		var own *result.OwnTest
		if what == "own" {
			own = new(v.ownTest())
		}
		run, err := s.app.Run(v.ctx, v.caller, draft, own)
		return "run", run.ID, err
	}
	// A double click sends one submission. Going back, editing and sending again sends another.
	if nonce := v.PostForm("nonce"); nonce != "" {
		draft.IdempotencyKey = fmt.Sprintf("form-%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", nonce, draft.Language, draft.Source)))
	}
	receipt, err := s.app.Submit(v.ctx, v.caller, draft)
	return "try", receipt.ID, err
}
