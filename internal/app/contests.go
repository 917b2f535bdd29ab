package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

// Contest is a contest as a caller stands to it.
type Contest struct {
	store.Contest
	OpenSectors int // to the caller
	admin       bool
}

func newContest(caller Caller, stored store.Contest) Contest {
	c := Contest{Contest: stored, admin: caller.IsAdmin()}
	if c.Entered() && c.Started() {
		c.OpenSectors = c.Rules().OpenSectors(c.Entry.Solved)
	}
	return c
}

// Entered reports whether the caller may take part.
func (c Contest) Entered() bool { return c.Entry != nil && !c.Entry.Disqualified }

// Running reports whether it takes submissions now.
func (c Contest) Running() bool { return c.Started() && !c.Ended() }

// ShowsProblems reports whether the caller may know which problems it has.
func (c Contest) ShowsProblems() bool { return c.admin || c.Started() }

// MayRead reports whether the caller may read one of its problems through it.
func (c Contest) MayRead(p store.ContestProblem) bool {
	return c.admin || p.Sector < c.OpenSectors || c.Ended() && p.Public
}

// Titles is nil for a problem whose title the caller may not know.
func (c Contest) Titles(p store.ContestProblem) map[string]string {
	if c.MayRead(p) || p.Public {
		return p.Titles
	}
	return nil
}

// Label names a column of the board: by sector and place in a hunt, and otherwise by letter.
func (c Contest) Label(i int) string {
	first := slices.IndexFunc(c.Problems, func(p store.ContestProblem) bool { return p.Sector == c.Problems[i].Sector })
	if c.Problems[len(c.Problems)-1].Sector > 0 {
		return fmt.Sprintf("%d.%d", c.Problems[i].Sector+1, i-first+1)
	} else if len(c.Problems) > 26 {
		return fmt.Sprint(i + 1)
	}
	return string(rune('A' + i))
}

func (c Contest) notEntered(caller Caller) error {
	if c.Entry != nil {
		return Refuse(Forbidden, "disqualified")
	}
	return cmp.Or[error](caller.require(), Refuse(Forbidden, "not_entered"))
}

// Contest is for anyone. Its problems are not: see ShowsProblems.
func (a *App) Contest(ctx context.Context, caller Caller, slug string) (Contest, error) {
	c, err := a.store.Contest(ctx, caller.ID, textenc.Printable(slug))
	return newContest(caller, c), orNotFound(err, "no_contest", "Slug", quote(slug))
}

func (a *App) adminContest(ctx context.Context, caller Caller, slug string) (Contest, error) {
	if err := caller.RequireAdmin(); err != nil {
		return Contest{}, err
	}
	return a.Contest(ctx, caller, slug)
}

// Contests lists them all, newest first.
func (a *App) Contests(ctx context.Context, caller Caller, page PageRequest) (Page[Contest], error) {
	return newestFirst(page, func(before int64, limit int) (contests []Contest, err error) {
		stored, err := a.store.Contests(ctx, caller.ID, before, limit)
		for _, c := range stored {
			contests = append(contests, newContest(caller, c))
		}
		return contests, err
	}, func(c Contest) int64 { return c.ID })
}

// Join enters the caller. Doing so again changes nothing.
func (a *App) Join(ctx context.Context, caller Caller, slug string) (store.Entry, error) {
	c, err := a.Contest(ctx, caller, slug)
	admitted := true
	if err == nil && len(c.Admits) > 0 {
		admitted, err = a.store.IsAdmitted(ctx, c.ID, caller.ID)
	}
	switch {
	case err != nil || !caller.SignedIn():
		return store.Entry{}, cmp.Or(err, caller.require())
	case c.Entered():
		return *c.Entry, nil
	case c.Entry != nil:
		return store.Entry{}, c.notEntered(caller)
	case c.Ended():
		return store.Entry{}, errEnded
	case !admitted:
		return store.Entry{}, Refuse(Forbidden, "not_qualified")
	case !c.Open && len(c.Admits) == 0 && !caller.IsAdmin():
		return store.Entry{}, Refuse(Forbidden, "invitation_only")
	}
	if err := a.store.SetEntry(ctx, c.ID, caller.ID, nil, nil); err != nil {
		return store.Entry{}, err
	}
	if c, err = a.Contest(ctx, caller, slug); err != nil {
		return store.Entry{}, err
	}
	return *c.Entry, nil
}

// openContest is for an admin who is about to change what its qualifiers depend on.
func (a *App) openContest(ctx context.Context, caller Caller, slug string) (Contest, error) {
	c, err := a.adminContest(ctx, caller, slug)
	if err == nil && c.Finalised {
		err = Refuse(Conflict, "finalised")
	}
	return c, err
}

// SetEntry is for admins. It invites someone who is not in the contest yet, and changes what is not nil.
func (a *App) SetEntry(ctx context.Context, caller Caller, slug, username string, official, disqualified *bool) error {
	c, err := a.openContest(ctx, caller, slug)
	if err != nil {
		return err
	}
	user, err := a.store.Login(ctx, usernameKey(username))
	if err != nil {
		return orNotFound(err, "no_user")
	}
	detail := user.Username + shown(" official", official) + shown(" disqualified", disqualified)
	return a.audit(ctx, caller, a.store.SetEntry(ctx, c.ID, user.ID, official, disqualified), "entry", slug, detail)
}

// Entrants is for admins.
func (a *App) Entrants(ctx context.Context, caller Caller, slug, search string, page PageRequest) (Page[store.Entrant], error) {
	c, err := a.adminContest(ctx, caller, slug)
	if err != nil {
		return Page[store.Entrant]{}, err
	}
	items, err := a.store.Entrants(ctx, c.ID, textenc.Printable(search), textenc.Printable(page.Cursor), page.size()+1)
	return cut(page, items, func(last store.Entrant) string { return usernameKey(last.User) }), err
}

// Unfreeze shows the true board to all.
func (a *App) Unfreeze(ctx context.Context, caller Caller, slug string) error {
	c, err := a.adminContest(ctx, caller, slug)
	if err != nil || !c.Freezes() {
		return err
	} else if !c.Frozen() { // or the freeze would never come, and nothing would say so
		return Refuse(Conflict, "not_frozen")
	}
	return a.audit(ctx, caller, a.store.Unfreeze(ctx, c.ID), "unfreeze", slug, "")
}

// Release opens a contest's problems for practice.
func (a *App) Release(ctx context.Context, caller Caller, slug string) error {
	c, err := a.adminContest(ctx, caller, slug)
	if err != nil {
		return err
	}
	if err = a.store.Release(ctx, c.Contest); errors.Is(err, store.ErrInContest) {
		return Refuse(Conflict, "in_contest")
	}
	return a.audit(ctx, caller, err, "release", slug, "")
}

// Finalise fixes a round's qualifiers. That would give a frozen board away, so it must be unfrozen first.
func (a *App) Finalise(ctx context.Context, caller Caller, slug string) error {
	c, err := a.openContest(ctx, caller, slug)
	if err != nil {
		return err
	} else if !c.Ended() || c.Frozen() {
		return Refuse(Conflict, "not_over")
	}
	lines, err := a.wholeBoard(ctx, c, false)
	if err != nil {
		return err
	}
	var qualifiers []int64
	for _, line := range lines {
		if line.Qualifies {
			qualifiers = append(qualifiers, line.ID)
		}
	}
	open, err := a.store.Finalise(ctx, c.ID, c.Revision, true, qualifiers)
	if errors.Is(err, store.ErrChanged) {
		return Refuse(Conflict, "changed")
	} else if err == nil && open != (store.Unsettled{}) {
		return Refuse(Conflict, "unsettled", "Unjudged", open.Unjudged, "Errors", open.JudgeErrors,
			"Rejudges", open.Rejudges, "Rounds", open.OpenRounds, "FirstErrors", open.FirstErrors)
	}
	return a.audit(ctx, caller, err, "finalise", slug, fmt.Sprint(len(qualifiers), " qualifiers"))
}

// Reopen undoes Finalise.
func (a *App) Reopen(ctx context.Context, caller Caller, slug string) error {
	c, err := a.adminContest(ctx, caller, slug)
	if err == nil {
		_, err = a.store.Finalise(ctx, c.ID, c.Revision, false, nil)
	}
	return a.audit(ctx, caller, err, "reopen", slug, "")
}

// Sources is a zip of a contest's submissions as PROBLEM/USER/ID-VERDICT.EXT, in UTF-8.
func (a *App) Sources(ctx context.Context, caller Caller, slug string) (Download, error) {
	c, err := a.adminContest(ctx, caller, slug)
	return Download{c.Slug + "-sources.zip", func(w io.Writer) error {
		z := newZip(w)
		for after := int64(0); ; {
			sources, err := a.store.ContestSources(ctx, c.ID, after, 50)
			if err != nil {
				return err
			} else if len(sources) == 0 {
				return z.Close()
			}
			for _, s := range sources {
				// Windows drops a dot from the end of a folder's name.
				user := s.User + map[bool]string{true: "_"}[strings.HasSuffix(s.User, ".")]
				entry, err := z.CreateHeader(zipHeader(fmt.Sprintf("%s/%s/%d-%s%s", s.Problem, user, s.ID, s.Verdict, s.Extension), s.At))
				if err == nil {
					_, err = io.WriteString(entry, textenc.Decode(s.Source))
				}
				if after = s.ID; err != nil {
					return err
				}
			}
		}
	}}, a.audit(ctx, caller, err, "sources", slug, "")
}
