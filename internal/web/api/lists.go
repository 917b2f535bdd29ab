package api

import (
	"net/http"

	"quarry/internal/site/catalogue"
	"quarry/internal/site/lists"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerLists() {
	route(s, get("/lists", "list-lists"), s.listLists)
	route(s, get("/lists/{slug}", "get-list"), s.getList)
	route(s, guarded(roomy(post("/lists", "create-list", http.StatusCreated))), s.createList)
	route(s, guarded(roomy(patch("/lists/{slug}", "change-list"))), s.changeList)
	routeAction(s, guarded(remove("/lists/{slug}", "delete-list")), s.deleteList)
}

func newListSummary(l store.ProblemList) wire.ProblemListSummary {
	return wire.ProblemListSummary{
		Slug:        l.Slug,
		Title:       l.Title,
		Description: l.Description,
		Public:      l.Public,
		Owner:       l.Owner,
		Revision:    l.Revision,
		Total:       l.Total,
		Solved:      l.Solved,
	}
}

func (r request) newList(l lists.List) wire.ProblemList {
	locale := r.locale()
	newProblem := func(item catalogue.Item) wire.ProblemSummary { return newItem(item, locale) }
	newSection := func(section lists.Section) wire.ListSection {
		return wire.ListSection{Name: section.Name, Problems: jsonList(section.Items, newProblem)}
	}
	return wire.ProblemList{
		ProblemListSummary: newListSummary(l.ProblemList),
		Sections:           jsonList(l.Sections, newSection),
	}
}

func (s server) listLists(r request, in *PageQuery) (wire.List[wire.ProblemListSummary], error) {
	page, err := s.site.Lists.Summaries(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.ProblemListSummary]{}, err
	}
	return pageOf(page, newListSummary), nil
}

func (s server) getList(r request, in *SlugPath) (wire.ProblemList, error) {
	l, err := s.site.Lists.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.ProblemList{}, err
	}
	return r.newList(l), nil
}

func (s server) createList(r request, in *bodyInput[wire.ProblemListForm]) (wire.ProblemList, error) {
	l, err := s.site.Lists.Create(r.ctx, r.actor, listFiller(in.Body))
	if err != nil {
		return wire.ProblemList{}, err
	}
	return r.newList(l), nil
}

type changeListInput struct {
	SlugPath
	Body wire.ProblemListForm
}

func (s server) changeList(r request, in *changeListInput) (wire.ProblemList, error) {
	l, err := s.site.Lists.Update(r.ctx, r.actor, in.Slug, listFiller(in.Body))
	if err != nil {
		return wire.ProblemList{}, err
	}
	return r.newList(l), nil
}

// listFiller changes only the fields that the body has.
func listFiller(body wire.ProblemListForm) func(*lists.Form) error {
	return func(form *lists.Form) error {
		setIfGiven(&form.Slug, body.Slug)
		setIfGiven(&form.Title, body.Title)
		setIfGiven(&form.Description, body.Description)
		setIfGiven(&form.Public, body.Public)
		setIfGiven(&form.Revision, body.Revision)
		if body.Sections != nil {
			sectionOf := func(section wire.ListSectionForm) lists.SectionForm { return lists.SectionForm(section) }
			form.Sections = jsonList(body.Sections, sectionOf)
		}
		return nil
	}
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

func (s server) deleteList(r request, in *SlugPath) error {
	return s.site.Lists.Delete(r.ctx, r.actor, in.Slug)
}
