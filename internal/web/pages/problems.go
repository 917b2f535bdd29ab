package pages

import (
	"slices"
	"strconv"

	"quarry/internal/site/access"
	"quarry/internal/site/paging"
	"quarry/internal/site/problems"
)

// level is a stop on a map of problems.
type level struct {
	Label  string
	Title  string
	Path   string // "" while it is locked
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

// trail maps the bundled puzzles.
func (s *Server) trail(v *visit) ([]sector, error) {
	groups, err := s.site.Problems.Trail(v.ctx, v.actor)
	if err != nil {
		return nil, err
	}
	var sectors []sector
	for _, group := range groups {
		out := sector{Name: group.Name, Rated: true}
		for i, p := range group.Problems {
			out.Levels = append(out.Levels, level{
				Label:  strconv.Itoa(i + 1),
				Title:  problems.Title(v.locale, p.Content.Titles, p.Slug),
				Path:   "/problems/" + p.Slug,
				Stars:  p.Stars,
				Solved: p.Stars > 0,
			})
		}
		sectors = append(sectors, out)
	}
	return sectors, nil
}

// firstUnsolved is nil if all are solved.
func firstUnsolved(sectors []sector) *level {
	for _, s := range sectors {
		for _, stop := range s.Levels {
			if !stop.Solved {
				return &stop
			}
		}
	}
	return nil
}

type homePage struct {
	Sectors  []sector
	Next     *level
	Begun    bool
	Contests []access.Contest // that have not ended
}

func (s *Server) home(v *visit) error {
	newest, err := s.site.Contests.List(v.ctx, v.actor, paging.Request{Limit: 20})
	if err != nil {
		return err
	}
	sectors, err := s.trail(v)
	if err != nil {
		return err
	}
	return s.show(v, "home", v.locale.Say("home.title"), homePage{
		Sectors:  sectors,
		Next:     firstUnsolved(sectors),
		Begun:    slices.ContainsFunc(sectors, func(s sector) bool { return s.Won() > 0 }),
		Contests: slices.DeleteFunc(newest.Items, func(c access.Contest) bool { return c.Ended() || c.Draft }),
	})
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
