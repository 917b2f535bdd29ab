package api

import (
	"cmp"
	"net/http"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

// The API calls a participant an entry.
func (s server) registerEntries() {
	route(s, guarded(post("/contests/{slug}/entries", "join", http.StatusCreated)), s.join)
	route(s, guarded(post("/contests/{slug}/start", "start-window", http.StatusOK)), s.startWindow)
	route(s, guarded(get("/contests/{slug}/entries", "list-entries")), s.listEntries)
	routeAction(s, guarded(put("/contests/{slug}/entries/{username}", "set-entry")), s.setEntry)
}

type joinInput struct {
	SlugPath
	Body *wire.Joining
}

func (s server) join(r request, in *joinInput) (wire.Entry, error) {
	if orZero(in.Body).Virtual {
		return s.startVirtual(r, in.Slug)
	}
	participant, err := s.site.Teams.Join(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Entry{}, err
	}
	return ownEntry(r.actor, participant), nil
}

// ownEntry is under the name of the actor's team, if they are in one.
func ownEntry(actor access.Actor, p contest.Participant) wire.Entry {
	return wire.Entry{
		User:         cmp.Or(p.User, actor.Username),
		Seat:         p.Seat,
		Official:     p.Official,
		Disqualified: p.Disqualified,
		Place:        string(p.Place),
	}
}

type listEntriesInput struct {
	SlugPath
	SearchQuery
}

func (s server) listEntries(r request, in *listEntriesInput) (wire.List[wire.Entry], error) {
	page, err := s.site.Contests.Participants(r.ctx, r.actor, in.Slug, in.Search, in.page())
	if err != nil {
		return wire.List[wire.Entry]{}, err
	}
	c, err := s.site.Contests.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Entry]{}, err
	}
	return pageOf(page, func(p contest.Participant) wire.Entry {
		entry := newEntry(p)
		entry.EntryClock = newEntryClock(c, p)
		return entry
	}), nil
}

func newEntry(p contest.Participant) wire.Entry {
	return wire.Entry{
		User:          p.User,
		Members:       p.Usernames,
		Seat:          p.Seat,
		Name:          p.Name,
		School:        p.School,
		StudentNumber: p.StudentNumber,
		Official:      p.Official,
		Disqualified:  p.Disqualified,
		Place:         string(p.Place),
	}
}

type setEntryInput struct {
	MemberPath
	Body *wire.EntryChange
}

func (s server) setEntry(r request, in *setEntryInput) error {
	body := orZero(in.Body)
	if err := contests.CheckExtraTime(orZero(body.ExtraMinutes)); err != nil {
		return err
	}
	change := store.ParticipantChange{Official: body.Official, Disqualified: body.Disqualified}
	if err := s.site.Contests.SetParticipant(r.ctx, r.actor, in.Slug, in.Username, change); err != nil {
		return err
	}
	if body.ExtraMinutes == nil {
		return nil
	}
	return s.site.Contests.SetExtraTime(r.ctx, r.actor, in.Slug, in.Username, *body.ExtraMinutes)
}
