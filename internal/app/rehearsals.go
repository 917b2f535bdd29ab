package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
)

// MaxRehearsal is the most contestants that one may have.
const MaxRehearsal = 20_000

// Rehearsal is a contest with made-up entrants, who share a password.
type Rehearsal struct {
	Contest   string   `json:"contest"`
	Usernames []string `json:"usernames" nullable:"false"`
	Password  string   `json:"password"`
}

// StartRehearsal is for admins. The contest runs for a year, so nothing in it reaches the practice board.
func (a *App) StartRehearsal(ctx context.Context, caller Caller, problem string, contestants int) (Rehearsal, error) {
	r := Rehearsal{Contest: "rehearsal-" + strings.ToLower(rand.Text()[:6]), Password: NewPassword()}
	if err := cmp.Or(caller.RequireAdmin(), checkRange("contestants", contestants, MaxRehearsal)); err != nil {
		return r, err
	}
	// Signing in then costs what it does for those who choose their own passwords, which is the most.
	hash, err := a.hashPassword(ctx, r.Password, currentCost)
	if err != nil {
		return r, err
	}
	if _, err := a.Problem(ctx, caller, problem, ""); err != nil {
		return r, err
	}
	// It is empty and over until it is marked as a rehearsal, so that stopping halfway leaves nothing that matters.
	ctx, start := context.WithoutCancel(ctx), time.Now().Add(-time.Hour)
	c, err := a.SaveContest(ctx, caller, "", func(f *ContestForm) error {
		f.Slug, f.Title, f.Format, f.Entry, f.StartsAt, f.EndsAt = r.Contest, "Rehearsal · 演练", contest.Hunt, "invitation", start, start.Add(time.Minute)
		return nil
	})
	if err != nil {
		return r, err
	}
	var hashes []string
	for i := range max(contestants, 1) {
		r.Usernames, hashes = append(r.Usernames, fmt.Sprint(r.Contest, "-", i+1)), append(hashes, hash)
	}
	if err := a.store.AddRehearsal(ctx, c.ID, r.Usernames, hashes); err != nil {
		return r, err
	}
	_, err = a.SaveContest(ctx, caller, r.Contest, func(f *ContestForm) error {
		f.EndsAt, f.Sectors = start.AddDate(1, 0, 0), []SectorForm{{Problems: []ProblemForm{{Slug: problem}}}}
		return nil
	})
	return r, err
}

// EndRehearsals removes all that one has made, or with "" all that any has.
func (a *App) EndRehearsals(ctx context.Context, caller Caller, slug string) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	removed, err := a.store.RemoveRehearsals(ctx, textenc.Printable(slug))
	return a.audit(ctx, caller, err, "rehearsals removed", fmt.Sprint(removed), "")
}
