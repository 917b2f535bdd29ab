package api

import (
	"net/http"

	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerOrganising() {
	route(s, guarded(get("/contests/{slug}/staff", "list-contest-staff")), s.listContestStaff)
	routeAction(s, guarded(put("/contests/{slug}/staff/{username}", "set-contest-staff")), s.setContestStaff)
	routeAction(s, guarded(remove("/contests/{slug}/staff/{username}", "remove-contest-staff")), s.removeContestStaff)
	routeAction(s, guarded(remove("/contests/{slug}/entries/{username}", "remove-entry")), s.removeEntry)
	route(s, guarded(post("/contests/{slug}/copy", "copy-contest", http.StatusCreated)), s.copyContest)
}

// describeContest adds to newContest what takes more reading than a list can afford.
func (s server) describeContest(r request, c access.Contest) (wire.Contest, error) {
	warnings, err := s.site.Contests.AllWarnings(r.ctx, c)
	if err != nil {
		return wire.Contest{}, err
	}
	later, err := s.site.Contests.LaterRounds(r.ctx, c)
	if err != nil {
		return wire.Contest{}, err
	}
	out := r.newContest(c)
	out.Warnings = r.worded(warnings)
	out.LaterRounds = jsonList(later, func(round store.LaterRound) wire.LaterRound {
		return wire.LaterRound{Slug: round.Slug, Finalised: round.Finalised}
	})
	return out, nil
}

func (r request) worded(warnings []*refusal.Error) []string {
	return jsonList(warnings, func(warning *refusal.Error) string { return warning.In(r.locale()) })
}

func (s server) listContestStaff(r request, in *SlugPath) (wire.List[wire.ContestStaffMember], error) {
	staff, err := s.site.Contests.Staff(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.ContestStaffMember]{}, err
	}
	return listOf(staff, func(member store.ContestStaffMember) wire.ContestStaffMember {
		return wire.ContestStaffMember{Username: member.Username, Name: member.Name, Role: string(member.Role)}
	}), nil
}

type setContestStaffInput struct {
	MemberPath
	Body wire.ContestStaffChange
}

func (s server) setContestStaff(r request, in *setContestStaffInput) error {
	return s.site.Contests.SetStaff(r.ctx, r.actor, in.Slug, in.Username, access.ContestRole(in.Body.Role))
}

func (s server) removeContestStaff(r request, in *MemberPath) error {
	return s.site.Contests.RemoveStaff(r.ctx, r.actor, in.Slug, in.Username)
}

func (s server) removeEntry(r request, in *MemberPath) error {
	return s.site.Contests.RemoveParticipant(r.ctx, r.actor, in.Slug, in.Username)
}

type copyContestInput struct {
	SlugPath
	Body wire.ContestCopy
}

func (s server) copyContest(r request, in *copyContestInput) (wire.Contest, error) {
	c, err := s.site.Contests.Copy(r.ctx, r.actor, in.Slug, contests.CopyRequest(in.Body))
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(r, c)
}
