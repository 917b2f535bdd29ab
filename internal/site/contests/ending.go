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

	// applies reports whether a contest has yet to take it, and check says what Do would now refuse.
	applies func(contest.Contest) bool
	check   func(context.Context, access.Contest) error
}

// Actions lists them, for the API and the pages to offer.
func (s *Service) Actions() []Action {
	isFinalised := func(c contest.Contest) bool { return c.Finalised }
	isUnfinalised := func(c contest.Contest) bool { return !c.Finalised }
	hasPrivateProblems := func(c contest.Contest) bool { return len(privateProblems(c.Problems)) > 0 }
	return []Action{
		{Name: "unfreeze", Do: s.unfreeze, applies: contest.Contest.Freezes, check: checkUnfreeze},
		{Name: "finalise", Do: s.finalise, applies: isUnfinalised, check: s.checkFinalise},
		{Name: "reopen", Do: s.reopen, applies: isFinalised, check: s.checkReopen},
		{Name: "release", Do: s.release, applies: hasPrivateProblems, check: s.checkRelease},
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
	if err := checkUnfreeze(ctx, c); err != nil {
		return err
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
	if err := checkSettled(c); err != nil {
		return err
	}
	board, err := s.Boards.Snapshot(ctx, c.Contest, contest.Staff)
	if err != nil {
		return err
	}
	var qualifiers []int64
	for line := range board.Lines() {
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
	if unjudged+len(judgeErrors)+unfinished.Rejudges+len(unfinished.OpenRounds) == 0 {
		return nil
	}
	return refusal.Conflict("unsettled",
		"Unjudged", unjudged,
		"Errors", len(judgeErrors),
		"Rejudges", unfinished.Rejudges,
		"Rounds", len(unfinished.OpenRounds),
		"OpenRounds", strings.Join(unfinished.OpenRounds, ", "),
		"FirstErrors", strings.Join(judgeErrors[:min(len(judgeErrors), namedErrors)], ", "))
}

func checkUnfreeze(_ context.Context, c access.Contest) error {
	// Unfreezing early would mean that the freeze never comes, and nothing would say so.
	if !c.Frozen() {
		return refusal.Conflict("not_frozen")
	}
	return nil
}

func checkSettled(c access.Contest) error {
	if !c.SettledAt(c.Now) {
		return refusal.Conflict("not_over", "Frozen", c.Over())
	}
	return nil
}

func (s *Service) checkFinalise(ctx context.Context, c access.Contest) error {
	if err := checkSettled(c); err != nil {
		return err
	}
	unfinished, err := s.Store.UnfinishedIn(ctx, c.ID)
	if err != nil {
		return err
	}
	return checkFinished(c.Contest, unfinished)
}

func (s *Service) checkReopen(ctx context.Context, c access.Contest) error {
	_, err := s.alsoReopened(ctx, c)
	return err
}
