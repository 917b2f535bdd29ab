package api

import (
	"net/http"

	"quarry/internal/site/classes"
	"quarry/internal/site/contests"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerAssignments() {
	route(s, guarded(post("/contests/{slug}/classes", "assign", http.StatusCreated)), s.assign)
	route(s, guarded(post("/classes/{slug}/copy", "copy-class", http.StatusCreated)), s.copyClass)
	route(s, guarded(get("/me/due", "list-due")), s.listDue)
}

type assignInput struct {
	SlugPath
	Body wire.Assignment
}

func (s server) assign(r request, in *assignInput) (wire.List[wire.Contest], error) {
	times := jsonList(in.Body.Classes, func(times wire.ClassTimes) contests.ClassTimes {
		return contests.ClassTimes(times)
	})
	assigned, err := s.site.Contests.Assign(r.ctx, r.actor, in.Slug, times)
	if err != nil {
		return wire.List[wire.Contest]{}, err
	}
	return listOf(assigned, r.newContest), nil
}

type copyClassInput struct {
	SlugPath
	Body wire.NextTerm
}

func (s server) copyClass(r request, in *copyClassInput) (wire.Class, error) {
	// A time that was decoded with the server's own offset has the server's zone, which must play no part.
	next := contests.NextTerm{Slug: in.Body.Slug, Title: in.Body.Title, StartsAt: in.Body.StartsAt.UTC()}
	if in.Body.Zone != "" {
		zone, err := httpx.ParseZone(in.Body.Zone)
		if err != nil {
			return wire.Class{}, err
		}
		next.StartsAt = next.StartsAt.In(zone)
	}
	class, err := s.site.Contests.CopyClass(r.ctx, r.actor, in.Slug, next)
	if err != nil {
		return wire.Class{}, err
	}
	return newClass(class), nil
}

func (s server) listDue(r request, _ *noInput) (wire.List[wire.Due], error) {
	due, err := s.site.Classes.Due(r.ctx, r.actor)
	if err != nil {
		return wire.List[wire.Due]{}, err
	}
	return listOf(due, newDue), nil
}

func newDue(a classes.Assignment) wire.Due {
	due := wire.Due{
		Class:    a.Class.Slug,
		Contest:  a.Slug,
		Title:    a.Title,
		StartsAt: a.StartsAt.UTC(),
		DueAt:    a.OwnDeadline().UTC(),
		Solved:   a.Solved,
	}
	if a.LateUntil != nil {
		due.ClosesAt = new(a.OwnCloses().UTC())
	}
	if a.ShowsProblems() {
		due.Problems = len(a.Problems)
	}
	return due
}
