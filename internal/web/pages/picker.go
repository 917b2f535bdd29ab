package pages

import (
	"net/http"
	"slices"

	"quarry/internal/site/catalogue"
	"quarry/internal/site/paging"
)

// offeredProblems is how many a search offers of the reader's own problems, and again of the open ones.
const offeredProblems = 8

type problemChoice struct {
	Slug  string `json:"slug"`
	Title string `json:"title"`
}

// problemChoices is for the script of the contest form. It finds problems that the reader could add to a contest.
func (s *Server) problemChoices(v *visit) error {
	if err := v.actor.RequireSignIn(); err != nil {
		return err
	}
	choices := []problemChoice{}
	for _, own := range []bool{true, false} {
		found, err := s.site.Catalogue.List(v.ctx, v.actor, catalogue.Request{
			Query:   catalogue.Query{Own: own, Search: v.Query("search")},
			Request: paging.Request{Limit: offeredProblems},
		})
		if err != nil {
			return err
		}
		for _, p := range found.Items {
			choice := problemChoice{Slug: p.Slug, Title: p.Title(v.locale)}
			if p.MayAddToContest() && !slices.Contains(choices, choice) {
				choices = append(choices, choice)
			}
		}
	}
	v.Header("Cache-Control", "no-store")
	v.JSON(http.StatusOK, choices)
	return nil
}
