package problems

import (
	"fmt"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/rating"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// Problem is a problem at one version, as an actor stands to it. If it is read through a contest, its
// version, weight and limits are the contest's.
type Problem struct {
	access.Problem
	store.ProblemVersion
}

// AsSeenBy takes a problem that was read for the actor.
func AsSeenBy(actor access.Actor, stored store.Problem) Problem {
	return Problem{
		Problem:        access.Problem{ProblemFacts: stored.ProblemFacts, Actor: actor},
		ProblemVersion: stored.ProblemVersion,
	}
}

// Labels are those that the actor may see. A contest shows none, since a source leads to a solution too.
func (p Problem) Labels() problem.Labels {
	if p.Contest != nil {
		return problem.Labels{}
	}
	labels := p.LabelEdits.Apply(p.Content.Labels)
	if !p.ShowsTags() {
		labels.Tags = nil
	}
	return labels
}

// Title is a problem's in the reader's language if it has one, and at worst its slug.
func Title(locale i18n.Locale, titles map[string]string, slug string) string {
	if _, title := i18n.Pick(locale, titles); title != "" {
		return title
	}
	return slug
}

// Title is in the reader's language if it can be.
func (p Problem) Title(locale i18n.Locale) string { return Title(locale, p.Content.Titles, p.Slug) }

// ContestSlug is "" in practice.
func (p Problem) ContestSlug() string {
	if p.Contest == nil {
		return ""
	}
	return p.Contest.Slug
}

// ContestID is 0 in practice.
func (p Problem) ContestID() int64 {
	if p.Contest == nil {
		return 0
	}
	return p.Contest.ID
}

// TeamID is that of the team for which the actor works on it, or 0.
func (p Problem) TeamID() int64 {
	if p.Contest == nil || p.Contest.Acting() == nil || !p.Contest.Acting().IsTeam {
		return 0
	}
	return p.Contest.Acting().ID
}

// Takes reports whether it can be submitted to in a language.
func (p Problem) Takes(language store.Language) bool {
	switch {
	case p.Content.OutputOnly:
		return false
	case p.Content.Kind == problem.Puzzle && !language.Puzzles:
		return false
	case p.Contest != nil && !p.Contest.Takes(language.ID):
		return false
	default:
		return p.Content.Takes(language.ID, language.Syntax)
	}
}

// MostPoints is what three stars earn, which is 0 in a contest that does not count stars.
func (p Problem) MostPoints() int {
	const mostStars = 3
	if p.Contest == nil {
		return rating.Points(p.Content.Weight, 0, mostStars)
	}
	return p.Contest.Format.StarPoints(p.Content.Weight, p.Contest.Base, mostStars)
}

// EarnsStars reports whether brevity is worth anything here.
func (p Problem) EarnsStars() bool {
	return p.MostPoints() > 0 || p.Contest != nil && p.Contest.StarsCount
}

// FullMarks is what it is worth in the homework that it is read through, and otherwise 0.
func (p Problem) FullMarks() unit.Score {
	if p.Contest == nil || !p.Contest.Format.Traits().Deadline {
		return 0
	}
	used, _ := p.Contest.FindProblem(p.Slug)
	return used.FullMarks()
}

// FilesPath is where the files of the statement are served, beneath the site or the API.
func (p Problem) FilesPath() string {
	return fmt.Sprintf("/problems/%s/versions/%d/files/", p.Slug, p.Version)
}

// FileAddress is where one of the statement's files is served, beneath the site or the API.
func (p Problem) FileAddress(folder, name string) string {
	return statement.Address(p.FilesPath(), folder+name)
}

// WriteUpPath is where the files of the editorial are served.
func (p Problem) WriteUpPath() string { return "/problems/" + p.Slug + "/solution/" }

// OffersWriteUp reports whether it has an editorial that the actor could ask for now.
func (p Problem) OffersWriteUp() bool {
	return len(p.Content.WriteUp.ByLanguage) > 0 && p.CheckAskForWriteUp() == nil
}

// Pars has the par of each syntax, those that are newer than the problem's build included.
func (p Problem) Pars() map[string]rating.Par {
	pars := map[string]rating.Par{}
	for _, syntax := range p.syntaxes() {
		if par := rating.ParFor(p.Content.Pars, syntax); par.Size > 0 {
			pars[syntax] = par
		}
	}
	return pars
}

// syntaxes are those in which a problem of its kind can be solved.
func (p Problem) syntaxes() []string {
	if p.Content.OutputOnly {
		return nil
	}
	var syntaxes []string
	for _, syntax := range rating.Syntaxes() {
		if p.Content.Puzzle == nil || harness.Supports(syntax) {
			syntaxes = append(syntaxes, syntax)
		}
	}
	return syntaxes
}
