package setting

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// MaxEdited is how many problems can be changed at once.
const MaxEdited = importer.MaxProblems

// Edit is a change to any number of problems. What is empty is left as it is.
type Edit struct {
	Visibility string // public or private, which also publishes a draft
	AddTags    []string
	RemoveTags []string
	Difficulty *int // 0 goes back to the package's
	HideTags   *bool
}

// Skipped is a problem that an edit has left wholly as it was.
type Skipped struct {
	Slug   string
	Reason *refusal.Error
}

// Edited is what came of an edit.
type Edited struct {
	Changed int
	Skipped []Skipped
}

// EditProblems makes a change to each of some problems that can take it.
func (s *Service) EditProblems(ctx context.Context, actor access.Actor, slugs []string, edit Edit) (Edited, error) {
	if err := actor.RequireSetter(); err != nil {
		return Edited{}, err
	}
	edit.AddTags = problem.SplitTags(edit.AddTags...)
	edit.RemoveTags = problem.SplitTags(edit.RemoveTags...)
	if err := edit.check(len(slugs)); err != nil {
		return Edited{}, err
	}
	public, err := parseVisibility(edit.Visibility)
	if err != nil {
		return Edited{}, err
	}
	slugs = slices.Compact(slices.Sorted(slices.Values(slugs)))
	reasons := map[string]*refusal.Error{} // by slug: nil for a problem that takes it
	err = s.store.EditProblems(ctx, actor.ID, onlySlugs(slugs), public, func(p *store.EditedProblem) bool {
		reasons[p.Slug] = edit.applyTo(p, actor)
		return reasons[p.Slug] == nil
	})
	if err != nil {
		return Edited{}, err
	}
	var changed []string
	var skipped []Skipped
	for _, slug := range slugs {
		switch reason, exists := reasons[slug]; {
		case !exists:
			skipped = append(skipped, Skipped{Slug: textenc.Printable(slug), Reason: notYours(slug)})
		case reason != nil:
			skipped = append(skipped, Skipped{Slug: slug, Reason: reason})
		default:
			changed = append(changed, slug)
		}
	}
	if len(changed) > 0 {
		s.audit.Record(ctx, actor, "edit problems", abridge(changed), edit.describe())
	}
	return Edited{Changed: len(changed), Skipped: skipped}, nil
}

func onlySlugs(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !problem.IsSlug(text) })
}

// notYours does not tell a secret problem from one that does not exist.
func notYours(slug string) *refusal.Error {
	return refusal.NotFound("not_your_problem", "Slug", refusal.Quote(slug))
}

func (e Edit) check(problems int) error {
	switch {
	case problems == 0:
		return refusal.Invalid("none_chosen")
	case problems > MaxEdited:
		return refusal.Invalid("too_many_problems", "Max", MaxEdited)
	case e.describe() == "":
		return refusal.Invalid("no_change")
	case max(len(e.AddTags), len(e.RemoveTags)) > problem.MaxTags:
		return refusal.Invalid("too_many_tags", "Max", problem.MaxTags)
	case slices.ContainsFunc(e.AddTags, problem.IsTooLongForTag):
		return refusal.Invalid("long_tag", "Max", problem.MaxTagLength)
	case e.Difficulty != nil:
		return refusal.CheckRange("difficulty", *e.Difficulty, problem.MaxDifficulty)
	default:
		return nil
	}
}

// applyTo changes a problem, or says why it cannot.
func (e Edit) applyTo(p *store.EditedProblem, actor access.Actor) *refusal.Error {
	p.LabelEdits = p.LabelEdits.Retagged(p.Labels, e.RemoveTags, e.AddTags)
	if e.Difficulty != nil {
		p.LabelEdits.Difficulty = *e.Difficulty
	}
	if e.HideTags != nil {
		p.HidesTags = *e.HideTags
	}
	asActor := access.Problem{ProblemFacts: access.ProblemFacts{Role: p.Role}, Actor: actor}
	switch {
	case !asActor.MayEdit():
		return notYours(p.Slug)
	case e.Visibility != "" && !p.IsReady:
		return refusal.Conflict("nothing_ready")
	case e.Visibility == "public" && p.MustHide:
		return refusal.Conflict("reserved")
	case len(e.AddTags) > 0 && len(p.LabelEdits.Apply(p.Labels).Tags) > problem.MaxTags:
		return refusal.Invalid("too_many_tags", "Max", problem.MaxTags)
	default:
		return nil
	}
}

// describe is for the audit log, and is "" if nothing would change.
func (e Edit) describe() string {
	var detail strings.Builder
	detail.WriteString(e.Visibility + audit.Field("difficulty", e.Difficulty) + audit.Field("hide_tags", e.HideTags))
	for _, tag := range e.AddTags {
		detail.WriteString(" +" + refusal.Quote(tag))
	}
	for _, tag := range e.RemoveTags {
		detail.WriteString(" -" + refusal.Quote(tag))
	}
	return detail.String()
}

func abridge(slugs []string) string {
	const named = 5
	if len(slugs) <= named {
		return strings.Join(slugs, " ")
	}
	return fmt.Sprintf("%s … (%d)", strings.Join(slugs[:named], " "), len(slugs))
}
