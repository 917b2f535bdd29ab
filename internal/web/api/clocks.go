package api

import (
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/web/wire"
)

func (s server) startWindow(r request, in *SlugPath) (wire.Contest, error) {
	if err := s.site.Contests.Start(r.ctx, r.actor, in.Slug); err != nil {
		return wire.Contest{}, err
	}
	return s.getContest(r, in)
}

func (s server) startVirtual(r request, slug string) (wire.Entry, error) {
	c, err := s.site.Contests.StartVirtual(r.ctx, r.actor, slug)
	if err != nil {
		return wire.Entry{}, err
	}
	return *newVirtualEntry(c), nil
}

// newVirtualEntry is nil unless the actor has begun a virtual run.
func newVirtualEntry(c access.Contest) *wire.Entry {
	if c.Virtual == nil {
		return nil
	}
	return &wire.Entry{User: c.Actor.Username, Virtual: true, EntryClock: newEntryClock(c, *c.Virtual)}
}

func newEntryClock(c access.Contest, p contest.Participant) wire.EntryClock {
	clock := wire.EntryClock{ExtraMinutes: p.ExtraMinutes}
	if c.WindowMinutes > 0 && p.OwnStart == nil {
		return clock
	}
	window := p.WindowIn(c.Schedule)
	clock.StartsAt = new(window.StartsAt.UTC())
	clock.EndsAt = new(window.EndsAt.UTC())
	if c.LateUntil != nil {
		clock.DueAt = new(p.DeadlineIn(c.Schedule).UTC())
	}
	return clock
}
