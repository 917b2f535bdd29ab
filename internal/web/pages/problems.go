package pages

import (
	"slices"

	"quarry/internal/site/access"
	"quarry/internal/site/classes"
	"quarry/internal/site/paging"
)

// level is a stop on a map of problems.
type level struct {
	Label  string
	Colour string // as #rrggbb, or ""
	Title  string
	Path   string // "" while it is locked or being built
	Stars  int
	Note   string // in place of stars
	Solved bool
	Tried  bool
}

// sector is what the template of that name is given.
type sector struct {
	Name   string
	Locked bool
	Rated  bool // its levels earn stars
	Levels []level
}

// Won counts its stars.
func (s sector) Won() (stars int) {
	for _, stop := range s.Levels {
		stars += stop.Stars
	}
	return stars
}

type homePage struct {
	Classes  []access.Class // the visitor's
	Due      []classes.Assignment
	Sectors  []sector
	Next     *level
	Begun    bool
	Contests []access.Contest // that have not ended
	Staffed  []access.Contest // in which the visitor has a role, and which are not among the others
}

func (s *Server) home(v *visit) error {
	newest, err := s.site.Contests.ListOutsideClasses(v.ctx, v.actor, paging.Request{Limit: 20})
	if err != nil {
		return err
	}
	staffed, err := s.site.Contests.Staffed(v.ctx, v.actor)
	if err != nil {
		return err
	}
	isLeftOut := func(c access.Contest) bool {
		isStaffed := slices.ContainsFunc(staffed, func(own access.Contest) bool { return own.ID == c.ID })
		return c.Ended() || c.Draft || isStaffed
	}
	sectors, err := s.trail(v)
	if err != nil {
		return err
	}
	page := homePage{
		Sectors:  sectors,
		Next:     nextUnsolved(sectors, ""),
		Begun:    slices.ContainsFunc(sectors, func(s sector) bool { return s.Won() > 0 }),
		Contests: slices.DeleteFunc(newest.Items, isLeftOut),
		Staffed:  staffed,
	}
	if err := s.addClasses(v, &page); err != nil {
		return err
	}
	return s.show(v, "home", v.locale.Say("home.title"), page)
}

func (s *Server) addClasses(v *visit, page *homePage) (err error) {
	const shownClasses = 12
	if !v.actor.HasClasses {
		return nil
	}
	page.Classes, err = s.site.Classes.Own(v.ctx, v.actor, shownClasses)
	if err != nil {
		return err
	}
	page.Due, err = s.site.Classes.Due(v.ctx, v.actor)
	return err
}

// IsStudent reports whether the visitor is one in any of their classes.
func (p homePage) IsStudent() bool {
	return len(p.Due) > 0 || slices.ContainsFunc(p.Classes, func(c access.Class) bool { return !c.IsStaff() })
}

func (s *Server) leaderboard(v *visit) error {
	page, err := s.site.Boards.Practice(v.ctx, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "leaderboard", v.locale.Say("page.leaderboard"), page)
}

func (s *Server) profile(v *visit) error {
	profile, err := s.site.Boards.Profile(v.ctx, v.Param("username"))
	if err != nil {
		return err
	}
	return s.show(v, "profile", profile.User, profile)
}
