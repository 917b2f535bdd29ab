package pages

import (
	"net/url"
	"slices"
	"strconv"

	"quarry/internal/problem"
	"quarry/internal/site/catalogue"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
	"quarry/internal/web/httpx"
)

// offeredTags is how many of the commonest a filter offers. Any other is a click away, on a problem that has it.
const offeredTags = 200

type cataloguePage struct {
	catalogue.Page
	Query  catalogue.Query
	Number int
}

func queryOf(values url.Values, own bool) catalogue.Query {
	return catalogue.Query{
		Own:        own,
		Search:     values.Get("search"),
		Kind:       problem.Kind(values.Get("kind")),
		Tags:       problem.SplitTags(values["tag"]...),
		Difficulty: values.Get("difficulty"),
		Solved:     httpx.ParseChoice(values.Get("solved")),
		Visibility: values.Get("visibility"),
		Sort:       catalogue.Order(values.Get("sort")),
	}
}

func (s *Server) showCatalogue(v *visit, name string, own bool) error {
	number, _ := strconv.Atoi(v.Query("page")) // What is no number is the first.
	request := catalogue.Request{Query: queryOf(v.Request.URL.Query(), own), Number: max(number, 1)}
	found, err := s.site.Catalogue.List(v.ctx, v.actor, request)
	if err != nil {
		return err
	}
	page := cataloguePage{Page: found, Query: request.Query, Number: request.Number}
	if page.Number > page.lastNumber() { // The list has shrunk since the link was made.
		return v.redirect(view{visit: v}.With("page", strconv.Itoa(page.lastNumber())))
	}
	title := v.locale.Say("page." + name)
	if own && !v.actor.IsSetter() {
		title = v.locale.Say("page.testing")
	}
	return s.show(v, name, title, page)
}

func (s *Server) problems(v *visit) error { return s.showCatalogue(v, "problems", false) }

func (s *Server) setting(v *visit) error {
	if err := v.actor.RequireSignIn(); err != nil {
		return err
	}
	return s.showCatalogue(v, "setting", true)
}

// IsFiltered reports whether the query could leave a problem out.
func (p cataloguePage) IsFiltered() bool {
	q := p.Query
	return q.Search+string(q.Kind)+q.Difficulty+q.Visibility != "" || len(q.Tags) > 0 || q.Solved != nil
}

// TagChoices are in order, and have those of the query.
func (p cataloguePage) TagChoices() []string {
	choices := slices.Concat(paging.Part(p.Tags(), 0, offeredTags), p.Query.Tags)
	slices.Sort(choices)
	return slices.Compact(choices)
}

func (p cataloguePage) lastNumber() int {
	return max(1, (p.Total+paging.DefaultSize-1)/paging.DefaultSize)
}

// Numbers are those of the pages to link to: the first, the last, and those near this one. 0 stands for a gap.
func (p cataloguePage) Numbers() (numbers []int) {
	const near = 2
	last := p.lastNumber()
	for number := 1; number <= last; number++ {
		switch {
		case number == 1 || number == last || max(number-p.Number, p.Number-number) <= near:
			numbers = append(numbers, number)
		case numbers[len(numbers)-1] != 0:
			numbers = append(numbers, 0)
		}
	}
	return numbers
}

func difficulties() (all []int) {
	for difficulty := 1; difficulty <= problem.MaxDifficulty; difficulty++ {
		all = append(all, difficulty)
	}
	return all
}

type editedPage struct {
	setting.Edited
	Back string
}

// editProblems goes back to the form's page, unless it has skipped problems to tell of.
func (s *Server) editProblems(v *visit) error {
	edit, err := editOf(v)
	if err != nil {
		return err
	}
	back, err := url.Parse(v.returnPath("/setting"))
	if err != nil {
		return err
	}
	slugs, err := s.chosenSlugs(v, back.Query())
	if err != nil {
		return err
	}
	edited, err := s.site.Setting.EditProblems(v.ctx, v.actor, slugs, edit)
	if err != nil {
		return err
	}
	query := back.Query()
	query.Set("changed", strconv.Itoa(edited.Changed))
	back.RawQuery = query.Encode()
	back.Fragment = "changed"
	if len(edited.Skipped) > 0 {
		return s.show(v, "edited", v.locale.Say("page.edited"), editedPage{Edited: edited, Back: back.String()})
	}
	return v.redirect(back.String())
}

// chosenSlugs are those that are ticked, or else all that the page's filter lets through. The form then says how
// many it showed, so that a stale page publishes nothing that its reader has not seen.
func (s *Server) chosenSlugs(v *visit, filter url.Values) ([]string, error) {
	if v.PostForm("all") == "" {
		return v.PostFormArray("problem"), nil
	}
	slugs, err := s.site.Catalogue.Slugs(v.ctx, v.actor, queryOf(filter, true))
	if err != nil {
		return nil, err
	}
	if v.PostForm("all") != strconv.Itoa(len(slugs)) {
		return nil, refusal.Conflict("matches_changed", "N", len(slugs))
	}
	return slugs, nil
}

func editOf(v *visit) (setting.Edit, error) {
	edit := setting.Edit{
		Visibility: v.PostForm("visibility"),
		AddTags:    v.PostFormArray("add_tags"),
		RemoveTags: v.PostFormArray("remove_tags"),
		HideTags:   v.formChoice("hide_tags"),
	}
	if text := v.PostForm("difficulty"); text != "" {
		difficulty, err := parseNumber("difficulty", text)
		if err != nil {
			return setting.Edit{}, err
		}
		edit.Difficulty = &difficulty
	}
	return edit, nil
}
