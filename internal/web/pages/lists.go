package pages

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"quarry/internal/site/lists"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

func (s *Server) lists(v *visit) error {
	page, err := s.site.Lists.Summaries(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "lists", v.locale.Say("page.lists"), page)
}

func (s *Server) list(v *visit) error {
	list, err := s.site.Lists.Get(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	return s.show(v, "list", list.Title, list)
}

// listFields is the form of a list as it is typed, so that a refused one comes back as it was.
type listFields struct {
	lists.Form
	Problems string
	OldSlug  string // "" for a new list
}

func (fields listFields) title(v *visit) string {
	if fields.OldSlug == "" {
		return v.locale.Say("page.new_list")
	}
	return v.locale.Say("page.edit_list")
}

// listForm is for a new list if the path names none.
func (s *Server) listForm(v *visit) (err error) {
	fields := listFields{Form: lists.NewForm(), OldSlug: v.slug()}
	if v.slug() == "" {
		err = v.actor.RequireSetter()
	} else {
		fields.Form, err = s.site.Lists.FormOf(v.ctx, v.actor, v.slug())
	}
	if err != nil {
		return err
	}
	fields.Problems = formatSections(fields.Sections)
	return s.show(v, "list-form", fields.title(v), fields)
}

func (s *Server) saveList(v *visit) (err error) {
	fields := listFields{Problems: v.PostForm("text"), OldSlug: v.slug()}
	fields.Slug = strings.TrimSpace(v.PostForm("slug"))
	fields.Title = v.PostForm("title")
	fields.Description = v.PostForm("description")
	fields.Public = v.PostForm("public") != ""
	fields.Revision = httpx.ParseID(v.PostForm("revision"))
	fields.Sections = parseSections(fields.Problems)
	var old *lists.Form // nil until the visitor is known to be allowed
	fill := func(form *lists.Form) error {
		old = new(*form)
		*form = fields.Form
		return nil
	}
	var saved lists.List
	if v.slug() == "" {
		saved, err = s.site.Lists.Create(v.ctx, v.actor, fill)
	} else {
		saved, err = s.site.Lists.Update(v.ctx, v.actor, v.slug(), fill)
	}
	switch {
	case err == nil:
		v.confirm("form.saved")
		return v.redirect("/lists/" + saved.Slug)
	case old == nil:
		return err
	case errors.Is(err, lists.ErrChanged): // Having been told, its writer may save it all the same.
		fields.Revision = old.Revision
	}
	return s.showRefused(v, err, "list-form", fields.title(v), fields)
}

func (s *Server) deleteList(v *visit) error {
	// The second click of two finds it gone, as its sender wished.
	if err := s.site.Lists.Delete(v.ctx, v.actor, v.slug()); err != nil && !refusal.Is(err, refusal.KindNotFound) {
		return err
	}
	v.confirm("delete.done")
	return v.redirect("/lists")
}

// formatSections has a line "# NAME" for each section, and a line for each problem.
func formatSections(sections []lists.SectionForm) string {
	var text strings.Builder
	for i, section := range sections {
		if i > 0 || section.Name != "" {
			fmt.Fprintln(&text, "#", section.Name)
		}
		fmt.Fprintln(&text, strings.Join(section.Problems, "\n"))
	}
	return text.String()
}

// parseSections also takes several slugs on a line, as they are when pasted from elsewhere.
func parseSections(text string) (sections []lists.SectionForm) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，、", r) }
	for line := range strings.Lines(text) {
		if name, isHeading := strings.CutPrefix(strings.TrimSpace(line), "#"); isHeading {
			sections = append(sections, lists.SectionForm{Name: strings.TrimSpace(name)})
			continue
		}
		for slug := range strings.FieldsFuncSeq(line, isSeparator) {
			if len(sections) == 0 {
				sections = append(sections, lists.SectionForm{})
			}
			last := &sections[len(sections)-1]
			last.Problems = append(last.Problems, strings.ToLower(slug))
		}
	}
	return sections
}
