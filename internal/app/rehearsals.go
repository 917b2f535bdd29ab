package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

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
	c, err := a.SaveContest(ctx, caller, "", func(f *ContestForm) error {
		f.Slug, f.Title, f.Format, f.Entry = r.Contest, "Rehearsal · 演练", contest.Hunt, "invitation"
		f.StartsAt, f.EndsAt, f.Sectors = time.Now().Add(-time.Hour), time.Now().AddDate(1, 0, 0), []SectorForm{{Problems: []ProblemForm{{Slug: problem}}}}
		return nil
	})
	if err != nil {
		return r, err
	}
	var hashes []string
	for i := range max(contestants, 1) {
		r.Usernames, hashes = append(r.Usernames, fmt.Sprint(r.Contest, "-", i+1)), append(hashes, hash)
	}
	return r, a.store.AddRehearsal(context.WithoutCancel(ctx), c.ID, r.Usernames, hashes)
}

// EndRehearsals removes all that any has made.
func (a *App) EndRehearsals(ctx context.Context, caller Caller) error {
	if err := caller.RequireAdmin(); err != nil {
		return err
	}
	removed, err := a.store.RemoveRehearsals(ctx)
	return a.audit(ctx, caller, err, "rehearsals removed", fmt.Sprint(removed), "")
}
