// Package teams makes a contest's teams, one at a time or from a file.
//
// A team is a participant with a name of its own. No other team has that name, and no entrant outside the team has
// it as their username.
package teams

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Contests *contests.Service
	Accounts *accounts.Service
	Audit    *audit.Log
}

var errNoTeam = refusal.NotFound("no_team")

// List is for staff. It has the teams with some text in their own or a member's names, by name.
func (s *Service) List(
	ctx context.Context, actor access.Actor, slug, search string, page paging.Request,
) (paging.Page[store.Entrant], error) {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return paging.Page[store.Entrant]{}, err
	}
	key := func(team store.Entrant) string { return access.UsernameKey(team.Name) }
	return paging.ByName(page, key, func(after string, limit int) ([]store.Entrant, error) {
		return s.Store.Teams(ctx, c.ID, textenc.Printable(search), after, limit)
	})
}

// Get is for staff.
func (s *Service) Get(ctx context.Context, actor access.Actor, slug string, id int64) (store.Entrant, error) {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return store.Entrant{}, err
	}
	return s.find(ctx, c, id)
}

func (s *Service) find(ctx context.Context, c access.Contest, id int64) (store.Entrant, error) {
	team, err := s.Store.Team(ctx, c.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return store.Entrant{}, errNoTeam
	}
	return team, err
}

// Saved is a team that has just been made or changed.
type Saved struct {
	store.Entrant
	// Absorbed has the usernames of the members who had been entered alone.
	Absorbed []string
}

// Create enters a new team. A member who has begun to compete alone is refused, unless merge is set: then what they
// have sent becomes the team's.
func (s *Service) Create(
	ctx context.Context, actor access.Actor, slug string, team contest.Team, merge bool,
) (Saved, error) {
	c, err := s.Contests.GetToChangePeople(ctx, actor, slug)
	if err != nil {
		return Saved{}, err
	}
	return s.saveAndRecord(ctx, c, store.TeamChange{Team: team}, merge)
}

// Change has edit alter a team, with merge as in Create. What a member has sent stays with the team if they leave.
func (s *Service) Change(
	ctx context.Context, actor access.Actor, slug string, id int64, merge bool, edit func(*contest.Team) error,
) (Saved, error) {
	c, err := s.Contests.GetToChangePeople(ctx, actor, slug)
	if err != nil {
		return Saved{}, err
	}
	old, err := s.find(ctx, c, id)
	if err != nil {
		return Saved{}, err
	}
	change := store.TeamChange{ID: id, Team: old.Team}
	if err := edit(&change.Team); err != nil {
		return Saved{}, err
	}
	return s.saveAndRecord(ctx, c, change, merge)
}

func (s *Service) saveAndRecord(
	ctx context.Context, c access.Contest, change store.TeamChange, merge bool,
) (Saved, error) {
	saved, err := s.save(ctx, c, change, merge)
	if err != nil {
		return Saved{}, err
	}
	s.Audit.Record(ctx, c.Actor, "team", c.Slug, saved.Name+": "+strings.Join(saved.Members, ", "))
	return saved, nil
}

func (s *Service) save(ctx context.Context, c access.Contest, wish store.TeamChange, merge bool) (Saved, error) {
	wish.Team = tidy(wish.Team)
	if err := checkTeam(wish.Team); err != nil {
		return Saved{}, err
	}
	if err := s.checkMembersExist(ctx, wish.Members); err != nil {
		return Saved{}, err
	}
	var accepted store.TeamChange
	decide := func(affected []store.Entrant) (_ []store.TeamChange, err error) {
		l := newLineup(affected)
		if wish.ID != 0 && l.byID[wish.ID] == nil {
			return nil, errNoTeam
		}
		accepted, err = l.accept(wish, merge)
		return []store.TeamChange{accepted}, err
	}
	ids, err := s.Store.ChangeTeams(ctx, c.ID, []store.TeamChange{wish}, decide)
	if err != nil {
		return Saved{}, explainChange(err)
	}
	team, err := s.find(ctx, c, ids[0])
	if err != nil {
		return Saved{}, err
	}
	return Saved{Entrant: team, Absorbed: absorbedBy(accepted)}, nil
}

// explainChange takes an error of store.ChangeTeams.
func explainChange(err error) error {
	switch {
	case errors.Is(err, store.ErrChanged):
		return refusal.Conflict("changed")
	case errors.Is(err, store.ErrFinalised):
		return refusal.Conflict("finalised")
	default:
		return err
	}
}

func absorbedBy(change store.TeamChange) (usernames []string) {
	for _, alone := range change.Absorbed {
		usernames = append(usernames, alone.Members...)
	}
	return usernames
}

func (s *Service) checkMembersExist(ctx context.Context, members []string) error {
	found, err := s.Store.AccountsNamed(ctx, members)
	if err != nil {
		return err
	}
	for _, member := range members {
		isTheirs := func(a store.Account) bool { return access.UsernameKey(a.Username) == access.UsernameKey(member) }
		if !slices.ContainsFunc(found, isTheirs) {
			return refusal.Invalid("no_member", "User", refusal.Quote(member))
		}
	}
	return nil
}

// Remove takes a team that has sent nothing out of the contest, with its members, and returns it as it was.
func (s *Service) Remove(ctx context.Context, actor access.Actor, slug string, id int64) (store.Entrant, error) {
	c, err := s.Contests.GetToChangePeople(ctx, actor, slug)
	if err != nil {
		return store.Entrant{}, err
	}
	team, err := s.find(ctx, c, id)
	if err != nil {
		return store.Entrant{}, err
	}
	err = s.Store.RemoveTeam(ctx, c.ID, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return store.Entrant{}, errNoTeam
	case errors.Is(err, store.ErrFinalised):
		return store.Entrant{}, refusal.Conflict("finalised")
	case errors.Is(err, store.ErrHasSubmissions):
		return store.Entrant{}, refusal.Conflict("team_has_submissions", "Team", refusal.Quote(team.Name))
	case err != nil:
		return store.Entrant{}, err
	}
	s.Audit.Record(ctx, actor, "remove team", slug, team.Name+": "+strings.Join(team.Members, ", "))
	return team, nil
}

// Join enters the actor in a contest. If they have qualified for it in a team, it enters the whole team.
func (s *Service) Join(ctx context.Context, actor access.Actor, slug string) (contest.Participant, error) {
	c, err := s.Contests.Get(ctx, actor, slug)
	if err != nil {
		return contest.Participant{}, err
	}
	if len(c.Admits) > 0 && c.CheckJoin(true) == nil && c.Participant == nil {
		if err := s.enterQualifiedTeam(ctx, c); err != nil {
			return contest.Participant{}, err
		}
	}
	return s.Contests.Join(ctx, actor, slug)
}

func (s *Service) enterQualifiedTeam(ctx context.Context, c access.Contest) error {
	earlier, err := s.Store.QualifiedTeam(ctx, c.ID, c.Actor.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	// Its seat and its IDs were those of the earlier round.
	team := contest.Team{Name: earlier.Name, Members: earlier.Members, School: earlier.School}
	_, refused := s.save(ctx, c, store.TeamChange{Team: team}, false)
	if refused == nil {
		return nil
	}
	// A teammate may have entered it at the same moment.
	if now, err := s.Contests.Get(ctx, c.Actor, c.Slug); err == nil && now.Participant != nil {
		return nil
	}
	return refused
}
