package pages

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"quarry/internal/similarity"
	"quarry/internal/site/access"
	"quarry/internal/site/copies"
	"quarry/internal/site/paging"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// listedGroups is how many the page has. The pairs lead to the others.
const listedGroups = 20

func similarityPath(contestSlug string) string { return "/contests/" + contestSlug + "/similarity" }

// alike is what both pages need to draw a pair.
type alike struct{ copies.Search }

func (a alike) Path() string { return similarityPath(a.Contest.Slug) }

func (alike) Percent(score float64) string { return fmt.Sprint(math.Round(100*score), "%") }

// IsWeak reports whether a pair is listed only since its short programs are alike.
func (alike) IsWeak(score float64) bool { return score < similarity.WeakScore }

// Titles are those of a problem, or nil if the contest has it no longer.
func (a alike) Titles(slug string) map[string]string {
	p, _ := a.Contest.FindProblem(slug)
	return p.Titles
}

type similarityPage struct {
	alike
	paging.Page[store.SimilarPair]
	Groups     paging.Page[store.SimilarGroup]
	Filter     store.PairFilter
	Comparable []access.Contest
}

// IsChosen reports whether the latest run took in another contest.
func (p similarityPage) IsChosen(other access.Contest) bool {
	isOther := func(c access.Contest) bool { return c.ID == other.ID }
	return p.Latest != nil && slices.ContainsFunc(p.Latest.With, isOther)
}

func (s *Server) similarity(v *visit) error { return s.showSimilarity(v, nil) }

// showSimilarity takes the reason why its form was refused, or nil.
func (s *Server) showSimilarity(v *visit, reason error) error {
	search, err := s.site.Copies.Get(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &search.Contest
	group, _ := strconv.Atoi(v.Query("group")) // what is no number chooses none
	page := similarityPage{alike: alike{search}, Filter: store.PairFilter{Problem: v.Query("problem"), Group: group}}
	if page.Page, err = s.site.Copies.Pairs(v.ctx, search, page.Filter, v.page()); err != nil {
		return err
	}
	page.Groups, err = s.site.Copies.Groups(v.ctx, search, page.Filter, paging.Request{Limit: listedGroups})
	if err != nil {
		return err
	}
	if page.Comparable, err = s.site.Copies.Comparable(v.ctx, search.Contest); err != nil {
		return err
	}
	title := v.locale.Say("similarity.title")
	if reason != nil {
		return s.showRefused(v, reason, "similarity", title, page)
	}
	v.waiting = search.Latest.IsUnderWay()
	return s.show(v, "similarity", title, page)
}

func (s *Server) startSimilarity(v *visit) error {
	if err := s.site.Copies.Start(v.ctx, v.actor, v.slug(), v.PostFormArray("with")); err != nil {
		return s.showSimilarity(v, err)
	}
	v.confirm("similarity.started")
	return v.redirect(similarityPath(v.slug()))
}

type similarPairPage struct {
	alike
	copies.Pair
	Sides [2]markedSide
}

// markedSide is one of a pair's sources.
type markedSide struct {
	store.SimilarSide
	Key      string // that begins the IDs of its parts
	OtherKey string
	Lines    [][]markedText
}

func (s *Server) similarPair(v *visit) error {
	search, err := s.site.Copies.Get(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &search.Contest
	pair, err := s.site.Copies.Pair(v.ctx, search, httpx.ParseID(v.Param("a")), httpx.ParseID(v.Param("b")))
	if err != nil {
		return err
	}
	var inA, inB []similarity.Extent
	for _, m := range pair.Matches {
		inA = append(inA, m.A)
		inB = append(inB, m.B)
	}
	page := similarPairPage{alike: alike{search}, Pair: pair}
	page.Sides[0] = markedSide{SimilarSide: pair.A, Key: "a", OtherKey: "b", Lines: markLines(pair.SourceA, inA)}
	page.Sides[1] = markedSide{SimilarSide: pair.B, Key: "b", OtherKey: "a", Lines: markLines(pair.SourceB, inB)}
	return s.show(v, "similar-pair", v.locale.Say("similarity.pair", "A", pair.A.User, "B", pair.B.User), page)
}
