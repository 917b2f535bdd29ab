package pages

import (
	"quarry/internal/contest"
	"quarry/internal/site/grades"
	"quarry/internal/site/paging"
)

// namesShown is how many of each list a page has, unless it was asked for one whole.
const namesShown = 50

type progressPage struct {
	grades.Progress
	whole string // names the list that is shown whole
}

// someOf is the start of a list of people.
type someOf[T any] struct {
	ID    string
	Shown []T
	More  int
}

func startOf[T any](all []T, id, whole string) someOf[T] {
	if id == whole {
		return someOf[T]{ID: id, Shown: all}
	}
	shown := paging.Part(all, 0, namesShown)
	return someOf[T]{ID: id, Shown: shown, More: len(all) - len(shown)}
}

// People takes the ID of the list's element.
func (p progressPage) People(id string, all []contest.Identity) someOf[contest.Identity] {
	return startOf(all, id, p.whole)
}

// StuckPeople is People for those who are stuck.
func (p progressPage) StuckPeople(id string, all []grades.Stuck) someOf[grades.Stuck] {
	return startOf(all, id, p.whole)
}

func (s *Server) progress(v *visit) error {
	c, err := s.site.Contests.GetAsStaff(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &c
	progress, err := s.site.Grades.Progress(v.ctx, c)
	if err != nil {
		return err
	}
	page := progressPage{Progress: progress, whole: v.Query("all")}
	return s.show(v, "stuck", v.locale.Say("stuck.title"), page)
}
