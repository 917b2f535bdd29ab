package api

import (
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/site/catalogue"
	"quarry/internal/site/paging"
	"quarry/internal/site/setting"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerCatalogue() {
	route(s, get("/problems", "list-problems"), s.listProblems)
	route(s, get("/tags", "list-tags"), s.listTags)
	route(s, guarded(roomy(patch("/problems", "edit-problems"))), s.editProblems)
}

type listProblemsInput struct {
	PageQuery
	Own        bool            `query:"own" doc:"Lists those that you set or test, drafts too; for an admin, all."`
	Search     string          `query:"search" maxLength:"200" doc:"Words, each of which is in the slug, a title or the source."`
	Kind       problem.Kind    `query:"kind" enum:"classic,puzzle"`
	Solved     string          `query:"solved" enum:"true,false" doc:"By you."`
	Tags       []string        `query:"tag,explode" doc:"Repeat it for problems that have several. A hidden tag is not found."`
	Difficulty string          `query:"difficulty" doc:"1 to 10, or a range such as 3-5."`
	Visibility string          `query:"visibility" enum:"draft,private,public" doc:"With own."`
	Sort       catalogue.Order `query:"sort" enum:"easiest,hardest,most_solved,least_solved,newest" doc:"By default, by slug."`
}

func (s server) listProblems(r request, in *listProblemsInput) (wire.List[wire.ProblemSummary], error) {
	query := catalogue.Query{
		Own:        in.Own,
		Search:     in.Search,
		Kind:       in.Kind,
		Tags:       in.Tags,
		Difficulty: in.Difficulty,
		Solved:     httpx.ParseChoice(in.Solved),
		Visibility: in.Visibility,
		Sort:       in.Sort,
	}
	page, err := s.site.Catalogue.List(r.ctx, r.actor, catalogue.Request{Query: query, Request: in.page()})
	if err != nil {
		return wire.List[wire.ProblemSummary]{}, err
	}
	locale := r.locale()
	return pageOf(page.Page, func(item catalogue.Item) wire.ProblemSummary { return newItem(item, locale) }), nil
}

func newItem(item catalogue.Item, locale i18n.Locale) wire.ProblemSummary {
	summary := newSummary(item.Problem, locale)
	summary.Solvers = new(item.Solvers)
	summary.Attempters = new(item.Attempters)
	return summary
}

func (s server) listTags(r request, in *PageQuery) (wire.List[string], error) {
	tags, err := s.site.Catalogue.Tags(r.ctx)
	if err != nil {
		return wire.List[string]{}, err
	}
	page, err := paging.Of(in.page(), tags)
	if err != nil {
		return wire.List[string]{}, err
	}
	return pageOf(page, func(tag string) string { return tag }), nil
}

func (s server) editProblems(r request, in *bodyInput[wire.ProblemsEdit]) (wire.ProblemsEdited, error) {
	edited, err := s.site.Setting.EditProblems(r.ctx, r.actor, in.Body.Problems, setting.Edit{
		Visibility: in.Body.Visibility,
		AddTags:    in.Body.AddTags,
		RemoveTags: in.Body.RemoveTags,
		Difficulty: in.Body.Difficulty,
		HideTags:   in.Body.HideTags,
	})
	if err != nil {
		return wire.ProblemsEdited{}, err
	}
	locale := r.locale()
	skipped := jsonList(edited.Skipped, func(p setting.Skipped) wire.SkippedProblem {
		return wire.SkippedProblem{Slug: p.Slug, Code: p.Reason.Code, Reason: p.Reason.In(locale)}
	})
	return wire.ProblemsEdited{Changed: edited.Changed, Skipped: skipped}, nil
}
