// Package rehearsals makes a contest with made-up entrants, for `quarry rehearse` to load, and removes it.
package rehearsals

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/password"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const maxContestants = 20_000

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Hasher   *password.Hasher
	Audit    *audit.Log
	Contests *contests.Service
	Problems *problems.Service
}

// Rehearsal is a contest whose entrants share a password.
type Rehearsal struct {
	Contest   string
	Usernames []string
	Password  string
}

// Request says what a rehearsal is to be.
type Request struct {
	Problem     string
	Contestants int
	// GeneratedPasswords makes signing in cost what it does for imported accounts, and not for chosen passwords.
	GeneratedPasswords bool
}

// Start is for admins.
func (s *Service) Start(ctx context.Context, actor access.Actor, r Request) (Rehearsal, error) {
	if err := actor.RequireAdmin(); err != nil {
		return Rehearsal{}, err
	}
	if err := refusal.CheckRange("contestants", r.Contestants, maxContestants); err != nil {
		return Rehearsal{}, err
	}
	if _, err := s.Problems.Get(ctx, actor, r.Problem, ""); err != nil {
		return Rehearsal{}, err
	}
	rehearsal := Rehearsal{Contest: "rehearsal-" + strings.ToLower(rand.Text()[:6]), Password: password.New()}
	for i := range max(r.Contestants, 1) {
		rehearsal.Usernames = append(rehearsal.Usernames, fmt.Sprint(rehearsal.Contest, "-", i+1))
	}
	if err := s.create(context.WithoutCancel(ctx), actor, rehearsal, r); err != nil {
		return Rehearsal{}, err
	}
	return rehearsal, nil
}

// create keeps the contest empty and over until it is marked as a rehearsal, so that stopping halfway
// leaves nothing that matters. It then runs for a year, so nothing in it reaches the practice board.
func (s *Service) create(ctx context.Context, actor access.Actor, rehearsal Rehearsal, r Request) error {
	cost := password.ChosenCost
	if r.GeneratedPasswords {
		cost = password.GeneratedCost
	}
	hash, err := s.Hasher.Hash(ctx, rehearsal.Password, cost)
	if err != nil {
		return err
	}
	start := time.Now().Add(-time.Hour)
	c, err := s.Contests.Create(ctx, actor, func(form *contests.Form) error {
		form.Slug = rehearsal.Contest
		form.Title = "Rehearsal · 演练"
		form.Format = contest.Hunt
		form.Entry = contests.InvitationEntry
		form.TestsInOrder = true // so that the time that a try takes is its cost in slots
		form.StartsAt = start
		form.EndsAt = start.Add(time.Minute)
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.Store.AddRehearsal(ctx, c.ID, rehearsal.Usernames, hash); err != nil {
		return err
	}
	_, err = s.Contests.Update(ctx, actor, rehearsal.Contest, func(form *contests.Form) error {
		form.EndsAt = start.AddDate(1, 0, 0)
		form.Sectors = []contests.SectorForm{{Problems: []contests.ProblemForm{{Slug: r.Problem}}}}
		return nil
	})
	return err
}

// End removes all that one has made, or with "" all that any has.
func (s *Service) End(ctx context.Context, actor access.Actor, slug string) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	removed, err := s.Store.RemoveRehearsals(ctx, textenc.Printable(slug))
	if err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "rehearsals removed", fmt.Sprint(removed), "")
	return nil
}
