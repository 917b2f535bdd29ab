package pages

import (
	"slices"

	"quarry/internal/app"
	"quarry/internal/problem"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// level is a stop on a map of puzzles.
type level struct {
	Label, Title string
	Path         string // "" while it is locked
	Stars        int
	Note         string // in place of stars
	Solved       bool
	Tried        bool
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
	for _, l := range s.Levels {
		stars += l.Stars
	}
	return stars
}

// trail maps the bundled puzzles, and names the first that the visitor has not solved, if any.
func (s *Site) trail(v *visit) (sectors []sector, next *level, err error) {
	trail, err := s.app.Trail(v.ctx, v.caller)
	for _, group := range trail {
		out := sector{Name: group.Name, Rated: true}
		for i, p := range group.Problems {
			l := level{Label: app.FormatID(int64(i + 1)), Title: app.Title(v.locale, p.Content.Titles, p.Slug), Path: "/problems/" + p.Slug, Stars: p.Stars, Solved: p.Stars > 0}
			if out.Levels = append(out.Levels, l); next == nil && !l.Solved {
				next = &l
			}
		}
		sectors = append(sectors, out)
	}
	return sectors, next, err
}

func (s *Site) home(v *visit) error {
	page := struct {
		Sectors  []sector
		Next     *level
		Begun    bool
		Contests []app.Contest
	}{}
	contests, err := s.app.Contests(v.ctx, v.caller, app.PageRequest{Limit: 20})
	page.Contests = slices.DeleteFunc(contests.Items, func(c app.Contest) bool { return c.Ended() })
	if err == nil {
		page.Sectors, page.Next, err = s.trail(v)
	}
	page.Begun = slices.ContainsFunc(page.Sectors, func(s sector) bool { return s.Won() > 0 })
	return s.showUnless(err, v, "home", v.locale.Say("home.title"), page)
}

func (s *Site) problems(v *visit) error {
	filter := store.ProblemFilter{Search: v.Query("search"), Kind: problem.Kind(v.Query("kind")), Solved: httpx.Choice(v.Query("solved"))}
	page, err := s.app.PracticeProblems(v.ctx, v.caller, filter, v.page())
	return s.showUnless(err, v, "problems", v.locale.Say("page.problems"), page)
}

func (s *Site) leaderboard(v *visit) error {
	page, err := s.app.Leaderboard(v.ctx, v.page())
	return s.showUnless(err, v, "leaderboard", v.locale.Say("page.leaderboard"), page)
}

func (s *Site) profile(v *visit) error {
	profile, err := s.app.Profile(v.ctx, v.Param("username"))
	return s.showUnless(err, v, "profile", profile.User, profile)
}
