package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/store"
	"quarry/problems"
)

// PracticeProblems lists by slug those that are open to all.
func (a *App) PracticeProblems(ctx context.Context, caller Caller, f store.ProblemFilter, page PageRequest) (Page[store.Problem], error) {
	f.Search, f.Kind = textenc.Printable(strings.TrimSpace(f.Search)), problem.Kind(textenc.Printable(string(f.Kind)))
	items, err := a.store.PracticeProblems(ctx, caller.ID, f, textenc.Printable(page.Cursor), page.size()+1)
	return cut(page, items, func(last store.Problem) string { return last.Slug }), err
}

// CouldScoreIn returns a contest in which the caller could now submit to a problem that they are reading in practice, or nil.
func (a *App) CouldScoreIn(ctx context.Context, caller Caller, p Problem) (*Contest, error) {
	if p.Contest != nil || !p.InContest || !caller.SignedIn() {
		return nil, nil
	}
	contests, err := a.store.ContestsWith(ctx, caller.ID, p.ID)
	for _, stored := range contests {
		if p.Contest = new(newContest(caller, stored)); !stored.Demo && p.Closed(caller) == nil {
			return p.Contest, nil
		}
	}
	return nil, err
}

// Sector is a group of bundled puzzles.
type Sector struct {
	Name     string
	Problems []store.Problem
}

// Trail lists the bundled puzzles that are open, in the order in which a newcomer should play them.
func (a *App) Trail(ctx context.Context, caller Caller) (trail []Sector, err error) {
	open, err := a.store.PracticeProblems(ctx, caller.ID, store.ProblemFilter{Slugs: problems.Slugs()}, "", MaxPageSize)
	for _, bundled := range problems.Sectors {
		sector := Sector{Name: bundled.Name}
		for _, slug := range bundled.Slugs {
			if i := slices.IndexFunc(open, func(p store.Problem) bool { return p.Slug == slug }); i >= 0 {
				sector.Problems = append(sector.Problems, open[i])
			}
		}
		if sector.Problems != nil {
			trail = append(trail, sector)
		}
	}
	return trail, err
}

// Profile is what anyone may know of a user: what the practice board counts, and no more.
type Profile struct {
	contest.Standing
	Solves []store.Solve
	Open   int // problems that could be solved
}

// Profile is for anyone.
func (a *App) Profile(ctx context.Context, username string) (p Profile, err error) {
	user, err := a.store.Login(ctx, usernameKey(username))
	if err == nil && user.Disabled {
		err = store.ErrNotFound
	}
	if err != nil {
		return p, orNotFound(err, "no_user")
	}
	var errs [2]error
	p.User = user.Username
	p.Solves, errs[0] = a.store.PracticeSolves(ctx, user.ID)
	p.Open, errs[1] = a.store.CountOpenProblems(ctx)
	standings, err := a.practiceStandings(ctx)
	if i := slices.IndexFunc(standings, func(s contest.Standing) bool { return s.User == user.Username }); i >= 0 {
		p.Standing = standings[i]
	}
	return p, cmp.Or(err, errs[0], errs[1])
}
