package app

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/store"
)

// Problem is a problem that the caller may read.
type Problem struct {
	store.Problem
	// Contest is the one that it is read through, or nil. Its version and limits are then the contest's.
	Contest *Contest
	// Staff may read any version and submit in practice. MayEdit is for those who may also change it.
	Staff, MayEdit bool
}

// ContestSlug is "" in practice.
func (p Problem) ContestSlug() string {
	if p.Contest == nil {
		return ""
	}
	return p.Contest.Slug
}

func (p Problem) contestID() int64 {
	if p.Contest == nil {
		return 0
	}
	return p.Contest.ID
}

// Takes reports whether it can be submitted to in a language.
func (p Problem) Takes(l store.Language) bool {
	return (l.Puzzles || p.Content.Kind != problem.Puzzle) && p.Content.Takes(l.ID, l.Syntax) &&
		(p.Contest == nil || len(p.Contest.Languages) == 0 || slices.Contains(p.Contest.Languages, l.ID))
}

// Problems lists by slug those that are open for practice, or with own set those that the caller is staff of.
func (a *App) Problems(ctx context.Context, caller Caller, own bool, page PageRequest) (Page[store.Problem], error) {
	shelf := store.OpenProblems
	if own && caller.IsAdmin() {
		shelf = store.AllProblems
	} else if own {
		shelf = store.StaffProblems
	}
	items, err := a.store.Problems(ctx, caller.ID, shelf, textenc.Printable(page.Cursor), page.size()+1)
	return cut(page, items, func(last store.Problem) string { return last.Slug }), err
}

func noProblem(slug string) error { return Refuse(NotFound, "no_problem", "Slug", quote(slug)) }

// findProblem decides nothing on who may read.
func (a *App) findProblem(ctx context.Context, caller Caller, slug string, versionID int64) (Problem, error) {
	p, err := a.store.Problem(ctx, caller.ID, textenc.Printable(slug), versionID)
	sets := caller.Role == store.Setter && (p.Role == store.Owner || p.Role == store.CoSetter)
	return Problem{Problem: p, Staff: caller.IsAdmin() || p.Role != "", MayEdit: caller.IsAdmin() || sets}, orNotFound(err, "no_problem", "Slug", quote(slug))
}

// Problem is the one place that decides who may read a problem. With no contest named, one that is
// not open for practice is looked for in the caller's contests. To anyone else it does not exist.
func (a *App) Problem(ctx context.Context, caller Caller, slug, contestSlug string) (Problem, error) {
	if contestSlug != "" {
		c, err := a.Contest(ctx, caller, contestSlug)
		if err != nil {
			return Problem{}, err
		}
		return a.problemIn(ctx, caller, slug, c)
	}
	p, err := a.findProblem(ctx, caller, slug, 0)
	if err != nil || p.Open() || p.Staff && p.VersionID != 0 {
		return p, err
	}
	return a.problemInOwnContests(ctx, caller, p, 0)
}

// problemInOwnContests takes a contest that has the problem at a version, or with 0 at any.
func (a *App) problemInOwnContests(ctx context.Context, caller Caller, p Problem, number int) (Problem, error) {
	contests, err := a.store.ContestsWith(ctx, caller.ID, p.ID)
	if err != nil {
		return Problem{}, err
	}
	for _, c := range contests {
		if found, err := a.problemIn(ctx, caller, p.Slug, newContest(caller, c)); err == nil && (number == 0 || found.Version == number) {
			return found, nil
		}
	}
	return Problem{}, noProblem(p.Slug)
}

func (a *App) problemIn(ctx context.Context, caller Caller, slug string, c Contest) (Problem, error) {
	i := slices.IndexFunc(c.Problems, func(p store.ContestProblem) bool { return p.Slug == slug })
	switch {
	case !c.Started() && !caller.IsAdmin():
		return Problem{}, Refuse(Forbidden, "not_started")
	case i < 0:
		return Problem{}, Refuse(NotFound, "not_in_contest", "Slug", quote(slug))
	case !c.MayRead(c.Problems[i]) && !c.Entered():
		return Problem{}, c.notEntered(caller)
	case !c.MayRead(c.Problems[i]):
		return Problem{}, Refuse(Forbidden, "sector_locked")
	}
	p, err := a.findProblem(ctx, caller, slug, c.Problems[i].VersionID)
	if p.Contest, p.Content.Weight = &c, c.Problems[i].Weight; !c.TimeFactors {
		p.Content.Limits.TimeFactors = nil
	}
	return p, err
}

// ProblemAt is Problem for a version by its number: any for staff, and else one that the caller is shown.
func (a *App) ProblemAt(ctx context.Context, caller Caller, slug string, number int) (Problem, error) {
	p, err := a.findProblem(ctx, caller, slug, 0)
	if err != nil || p.Open() && p.Version == number {
		return p, err
	} else if !p.Staff {
		return a.problemInOwnContests(ctx, caller, p, max(number, 1))
	}
	v, err := a.store.VersionInfo(ctx, p.ID, number)
	if err != nil || v.Status != store.Ready {
		return Problem{}, cmp.Or[error](orNotFound(err, "no_version"), Refuse(NotFound, "no_version"))
	}
	return a.findProblem(ctx, caller, slug, v.ID)
}

// Title is a problem's title in the reader's language if it has one, and at worst its slug.
func Title(locale i18n.Locale, titles map[string]string, slug string) string {
	if _, title := i18n.Pick(locale, titles); title != "" {
		return title
	}
	return slug
}

// Download is a file to send. Write is called once, and its first byte sends the headers.
type Download struct {
	Name  string
	Write func(io.Writer) error
}

func (a *App) documentFile(ctx context.Context, files map[string]blob.ID, name string) (Download, error) {
	if files[name] == "" {
		return Download{}, Refuse(NotFound, "no_page")
	}
	return Download{name, func(w io.Writer) error { return a.store.FetchBlob(ctx, files[name], w) }}, nil
}

// StatementFile is an image, a PDF or an attachment of a version's statement.
func (a *App) StatementFile(ctx context.Context, caller Caller, slug string, number int, name string) (Download, error) {
	p, err := a.ProblemAt(ctx, caller, slug, number)
	if err != nil {
		return Download{}, err
	}
	return a.documentFile(ctx, p.Content.Statement.Files, name)
}

// FilesPath is where the files of the statement are served, beneath the site or the API.
func (p Problem) FilesPath() string {
	return fmt.Sprintf("/problems/%s/versions/%d/files/", p.Slug, p.Version)
}

// HasWriteUp reports whether there is one that could be asked for now.
func (p Problem) HasWriteUp() bool {
	return len(p.Content.WriteUp.ByLanguage) > 0 && (!p.InContest || p.MayEdit)
}

// WriteUp returns a problem whose write-up the caller may read: they set it, solved it or gave it up.
func (a *App) WriteUp(ctx context.Context, caller Caller, slug string) (Problem, error) {
	p, err := a.withWriteUp(ctx, caller, slug)
	if err == nil && !p.MayEdit && p.Stars == 0 && !p.GaveUp {
		return p, ErrUnsolved
	}
	return p, err
}

// ErrUnsolved means that a write-up is there for the caller if they give up.
var ErrUnsolved = Refuse(Forbidden, "unsolved")

func (a *App) withWriteUp(ctx context.Context, caller Caller, slug string) (Problem, error) {
	p, err := a.Problem(ctx, caller, slug, "")
	switch {
	case err != nil || !caller.SignedIn():
		return p, cmp.Or[error](err, caller.require())
	case len(p.Content.WriteUp.ByLanguage) == 0:
		return p, Refuse(NotFound, "no_write_up")
	case !p.HasWriteUp():
		return p, Refuse(Forbidden, "in_contest")
	}
	return p, nil
}

// GiveUp opens the write-up. What the caller sends to the problem afterwards is unranked in practice.
func (a *App) GiveUp(ctx context.Context, caller Caller, slug string) error {
	p, err := a.withWriteUp(ctx, caller, slug)
	if err != nil || p.Stars > 0 {
		return err
	}
	return a.store.Surrender(ctx, caller.ID, p.ID)
}

// WriteUpFile is an image or a PDF of a write-up.
func (a *App) WriteUpFile(ctx context.Context, caller Caller, slug, name string) (Download, error) {
	p, err := a.WriteUp(ctx, caller, slug)
	if err != nil {
		return Download{}, err
	}
	return a.documentFile(ctx, p.Content.WriteUp.Files, name)
}
