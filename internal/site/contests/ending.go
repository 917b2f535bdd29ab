package contests

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Action is one of an organiser's steps at the end of a contest, which need no more than its slug.
type Action struct {
	Name string
	Do   func(ctx context.Context, actor access.Actor, slug string) error
}

// Actions lists them, for the API and the pages to offer.
func (s *Service) Actions() []Action {
	return []Action{
		{Name: "unfreeze", Do: s.unfreeze},
		{Name: "finalise", Do: s.finalise},
		{Name: "reopen", Do: s.reopen},
		{Name: "release", Do: s.release},
	}
}

// unfreeze shows the true scoreboard to all.
func (s *Service) unfreeze(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	if !c.Freezes() {
		return nil
	}
	// Unfreezing early would mean that the freeze never comes, and nothing would say so.
	if !c.Frozen() {
		return refusal.Conflict("not_frozen")
	}
	if err := s.Store.Unfreeze(ctx, c.ID); err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "unfreeze", slug, "")
	return nil
}

// finalise fixes a round's qualifiers. That would give a frozen scoreboard away, so it must be unfrozen.
func (s *Service) finalise(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.GetToChange(ctx, actor, slug)
	if err != nil {
		return err
	}
	if !c.SettledAt(c.Now) {
		return refusal.Conflict("not_over")
	}
	lines, err := s.Boards.Whole(ctx, c, contest.Staff)
	if err != nil {
		return err
	}
	var qualifiers []int64
	for _, line := range lines {
		if line.Qualifies {
			qualifiers = append(qualifiers, line.ID)
		}
	}
	err = s.Store.Finalise(ctx, c.ID, c.Revision, qualifiers, func(unfinished store.Unfinished) error {
		return checkFinished(c.Contest, unfinished)
	})
	if errors.Is(err, store.ErrChanged) {
		return refusal.Conflict("changed")
	}
	if err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "finalise", slug, fmt.Sprint(len(qualifiers), " qualifiers"))
	return nil
}

// namedErrors is how many judge errors a refusal names.
const namedErrors = 10

// checkFinished refuses while anything could still change who qualifies.
func checkFinished(c contest.Contest, unfinished store.Unfinished) error {
	unjudged := 0
	var judgeErrors []string
	for _, s := range unfinished.Submissions {
		switch {
		case s.WindowIn(c.Schedule).PhaseAt(s.At) != contest.Running:
			// It counts for nothing, whatever its verdict comes to be.
		case s.Verdict == "":
			unjudged++
		default:
			judgeErrors = append(judgeErrors, fmt.Sprintf("#%d (%s, %s)", s.ID, s.Username, s.Problem))
		}
	}
	if unjudged+len(judgeErrors)+unfinished.Rejudges+unfinished.OpenRounds == 0 {
		return nil
	}
	return refusal.Conflict("unsettled",
		"Unjudged", unjudged,
		"Errors", len(judgeErrors),
		"Rejudges", unfinished.Rejudges,
		"Rounds", unfinished.OpenRounds,
		"FirstErrors", strings.Join(judgeErrors[:min(len(judgeErrors), namedErrors)], ", "))
}

// reopen undoes finalise.
func (s *Service) reopen(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	if err := s.Store.Reopen(ctx, c.ID); err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "reopen", slug, "")
	return nil
}

// release opens a contest's problems for practice, unless some contest, this one included, still needs
// one of them to stay hidden.
func (s *Service) release(ctx context.Context, actor access.Actor, slug string) error {
	c, err := s.GetAsOrganiser(ctx, actor, slug)
	if err != nil {
		return err
	}
	err = s.Store.MakePublic(ctx, c.Problems)
	if errors.Is(err, store.ErrInContest) {
		return refusal.Conflict("in_contest")
	}
	if err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "release", slug, "")
	return nil
}
