package contests

import (
	"cmp"
	"context"
	"errors"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// CopyRequest says how the next contest differs from the one that it is made from.
type CopyRequest struct {
	Slug     string
	Title    string     // or "" for the same
	StartsAt *time.Time // or nil for the same time of the week, when that next comes
	Entrants bool       // it gets those that are not disqualified, teams included
}

// Copy makes a draft with a contest's settings, problems and staff. Its end and its freeze move with its start.
func (s *Service) Copy(
	ctx context.Context, actor access.Actor, slug string, request CopyRequest,
) (access.Contest, error) {
	original, err := s.GetToCopyOrDelete(ctx, actor, slug)
	if err != nil {
		return access.Contest{}, err
	}
	form := FormOf(original)
	form.Slug = request.Slug
	form.Title = cmp.Or(request.Title, form.Title)
	form.Draft = true
	form.moveTo(*cmp.Or(request.StartsAt, new(nextWeekly(original.StartsAt, original.Now))))

	// It may keep whatever the original has, though it is no demonstration and has yet to start.
	inherited := contest.Contest{Settings: original.Settings}
	inherited.Demo = false
	inherited.Draft = true
	settings, err := s.settingsFrom(ctx, actor, form, &inherited)
	if err != nil {
		return access.Contest{}, err
	}
	err = s.Store.CopyContest(ctx, original.ID, settings, request.Entrants)
	if errors.Is(err, store.ErrExists) {
		return access.Contest{}, refusal.Conflict("slug_taken", "Slug", refusal.Quote(form.Slug))
	}
	if err != nil {
		return access.Contest{}, err
	}
	from := []changes.Change{changes.Set("original", original.Slug), changes.Set("with_entrants", request.Entrants)}
	s.Audit.RecordChanges(ctx, actor, "copy contest", form.Slug, original.Slug, from)
	return s.Get(ctx, actor, form.Slug)
}

// nextWeekly is the first time that is some whole weeks after a start, and is still to come.
func nextWeekly(start, now time.Time) time.Time {
	const week = 7 * 24 * time.Hour
	wholeWeeksPast := max(now.Sub(start), 0).Truncate(week)
	return start.Add(wholeWeeksPast + week)
}

func (f *Form) moveTo(start time.Time) {
	f.EndsAt = start.Add(f.EndsAt.Sub(f.StartsAt))
	if f.FreezeAt != nil {
		f.FreezeAt = new(start.Add(f.FreezeAt.Sub(f.StartsAt)))
	}
	f.StartsAt = start
}
