package contests

import (
	"cmp"
	"context"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/changes"
	"quarry/internal/store"
)

// CopyRequest says how the next contest differs from the one that it is made from.
type CopyRequest struct {
	Slug     string
	Title    string     // or "" for the same
	StartsAt *time.Time // or nil for the same time of the week, when that next comes
	Entrants bool       // it gets those that are not disqualified, teams included
}

// Copy makes a draft with a contest's settings, problems and staff. Its other times move with its start.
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

	settings, err := s.settingsFrom(ctx, actor, form, inheritanceFrom(original.Contest))
	if err != nil {
		return access.Contest{}, err
	}
	err = s.Store.CopyContest(ctx, store.NewContest{Settings: settings, OriginalID: original.ID}, request.Entrants)
	if err != nil {
		return access.Contest{}, refusalOfSave(err, form.Slug)
	}
	from := []changes.Change{changes.Set("original", original.Slug), changes.Set("with_entrants", request.Entrants)}
	s.Audit.RecordChanges(ctx, actor, "copy contest", form.Slug, original.Slug, from)
	return s.Get(ctx, actor, form.Slug)
}

// inheritanceFrom is what a copy is taken to have had before. So it may keep whatever the original has, though it is no
// demonstration and has yet to start.
func inheritanceFrom(original contest.Contest) *contest.Contest {
	inherited := contest.Contest{Settings: original.Settings}
	inherited.Demo = false
	inherited.Draft = true
	return &inherited
}

// nextWeekly is the first time that is some whole weeks after a start, and is still to come.
func nextWeekly(start, now time.Time) time.Time {
	const week = 7 * 24 * time.Hour
	wholeWeeksPast := max(now.Sub(start), 0).Truncate(week)
	return start.Add(wholeWeeksPast + week)
}

func (f *Form) moveTo(start time.Time) {
	oldStart := f.StartsAt
	f.moveTimes(func(t time.Time) time.Time { return start.Add(t.Sub(oldStart)) })
}

func (f *Form) moveTimes(move func(time.Time) time.Time) {
	f.StartsAt = move(f.StartsAt)
	f.EndsAt = move(f.EndsAt)
	if f.FreezeAt != nil {
		f.FreezeAt = new(move(*f.FreezeAt))
	}
	if f.LateUntil != nil {
		f.LateUntil = new(move(*f.LateUntil))
	}
}
