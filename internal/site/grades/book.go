// Package grades is a class's gradebook, with what staff add to it: overrides of marks, and comments on submissions.
// It also says where a class is stuck.
//
// No mark is stored. Each request works out those of the students that it shows, from their submissions and by the
// rules of each contest. So marks follow rejudges, deadlines and extensions at once, and no scoreboard is loaded.
package grades

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/classes"
	"quarry/internal/site/download"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store       *store.Store
	Classes     *classes.Service
	Submissions *submissions.Service
	Exports     *download.Exports
	Audit       *audit.Log
}

// Assignment is one of a class's contests, of any format.
type Assignment struct {
	access.Contest
	// OutOf is nil if it has no bound, or if the actor may not know its problems.
	OutOf *unit.Score
	rules *contest.Rules
}

func newAssignment(c access.Contest) Assignment {
	a := Assignment{Contest: c, rules: c.Rules()}
	if !c.ShowsProblems() {
		return a
	}
	a.OutOf = new(unit.Score)
	for _, p := range c.Problems {
		a.OutOf = addBounds(a.OutOf, a.Most(p))
	}
	return a
}

// Most is what one of its problems is out of, or nil if that has no bound.
func (a Assignment) Most(p contest.Problem) *unit.Score { return a.rules.Most(p) }

// KnownProblems are those that the actor may know of.
func (a Assignment) KnownProblems() []contest.Problem {
	if !a.ShowsProblems() {
		return nil
	}
	return a.Problems
}

func addBounds(a, b *unit.Score) *unit.Score {
	if a == nil || b == nil {
		return nil
	}
	return new(*a + *b)
}

// Heading is what the rows of a gradebook have in common.
type Heading struct {
	// Assignments are in the order of their deadlines. None is a draft.
	Assignments []Assignment
	// OutOf is the sum over those that have started, or nil if it has no bound.
	OutOf *unit.Score
	// ByProblem says that one assignment was asked for, and so its problems are the columns.
	ByProblem bool
}

// heading has only one assignment, if a slug is given.
func (s *Service) heading(ctx context.Context, class access.Class, only string) (Heading, error) {
	contests, err := s.Classes.Contests(ctx, class)
	if err != nil {
		return Heading{}, err
	}
	h := Heading{OutOf: new(unit.Score), ByProblem: only != ""}
	for _, c := range contests {
		isWanted := only == "" || only == c.Slug || slices.Contains(c.FormerSlugs, only)
		if c.Draft || !isWanted {
			continue
		}
		a := newAssignment(c)
		h.Assignments = append(h.Assignments, a)
		if a.Started() {
			h.OutOf = addBounds(h.OutOf, a.OutOf)
		}
	}
	if h.ByProblem && len(h.Assignments) == 0 {
		return Heading{}, refusal.NotFound("no_assignment", "Slug", refusal.Quote(only))
	}
	return h, nil
}

// Filter narrows a gradebook. A field that is "" lets all through.
type Filter struct {
	Contest string
	Search  string // in the students' usernames, names, schools and numbers
}

// Book is a page of a gradebook.
type Book struct {
	Heading
	paging.Page[Row]
	Students int // who pass the filter
}

// Book gives staff every student, in the order of their numbers, and a student their own row alone.
func (s *Service) Book(ctx context.Context, class access.Class, f Filter, request paging.Request) (Book, error) {
	heading, err := s.heading(ctx, class, f.Contest)
	if err != nil {
		return Book{}, err
	}
	students, err := s.students(ctx, class, f.Search)
	if err != nil {
		return Book{}, err
	}
	page, err := paging.Of(request, students)
	if err != nil {
		return Book{}, err
	}
	rows, err := s.rows(ctx, heading, page.Items, heading.depth())
	if err != nil {
		return Book{}, err
	}
	return Book{Heading: heading, Page: paging.Page[Row]{Items: rows, Next: page.Next}, Students: len(students)}, nil
}

// students lists those whose marks the actor may see.
func (s *Service) students(ctx context.Context, class access.Class, search string) ([]store.Student, error) {
	if class.IsStaff() {
		return s.Store.Students(ctx, class.ID, strings.TrimSpace(textenc.Printable(search)))
	}
	own, err := s.student(ctx, class, class.Actor.Username)
	if err != nil {
		return nil, err
	}
	return []store.Student{own}, nil
}

// student finds one whose marks the actor may see.
func (s *Service) student(ctx context.Context, class access.Class, username string) (store.Student, error) {
	if err := class.CheckReadMarksOf(username); err != nil {
		return store.Student{}, err
	}
	student, err := s.Store.Student(ctx, class.ID, textenc.Printable(username))
	if errors.Is(err, store.ErrNotFound) {
		return store.Student{}, errNoStudent(username)
	}
	return student, err
}

func errNoStudent(username string) error {
	return refusal.NotFound("no_student", "Name", refusal.Quote(username))
}

// Record is one student's row, down to their submissions.
type Record struct {
	Heading
	Row
}

// Record is for that student, and for staff. It has only one assignment, if a slug is given.
func (s *Service) Record(ctx context.Context, class access.Class, username, only string) (Record, error) {
	student, err := s.student(ctx, class, username)
	if err != nil {
		return Record{}, err
	}
	heading, err := s.heading(ctx, class, only)
	if err != nil {
		return Record{}, err
	}
	rows, err := s.rows(ctx, heading, []store.Student{student}, bySubmission)
	if err != nil {
		return Record{}, err
	}
	return Record{Heading: heading, Row: rows[0]}, nil
}

// LooseEnds are those of one assignment.
type LooseEnds struct {
	store.LooseEnds
	Slug  string
	Title string
}

// LooseEnds is for staff. It covers all of the class's students, so that nothing hides on another page.
func (s *Service) LooseEnds(ctx context.Context, class access.Class, heading Heading) ([]LooseEnds, error) {
	if err := class.CheckStaff(); err != nil {
		return nil, err
	}
	stored, err := s.Store.LooseEndsIn(ctx, class.ID)
	if err != nil {
		return nil, err
	}
	var ends []LooseEnds
	for _, a := range heading.Assignments {
		if i := slices.IndexFunc(stored, func(found store.LooseEnds) bool { return found.ContestID == a.ID }); i >= 0 {
			ends = append(ends, LooseEnds{LooseEnds: stored[i], Slug: a.Slug, Title: a.Title})
		}
	}
	return ends, nil
}
