package copies

import (
	"context"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// Status is how far a run has come.
type Status string

// The statuses.
const (
	NotStarted Status = "none"
	Queued     Status = "queued"
	Running    Status = "running"
	Done       Status = "done"
	Failed     Status = "failed"
)

// Run is one search.
type Run struct {
	store.SimilarityRun
	With []access.Contest
}

// Status is NotStarted for nil.
func (r *Run) Status() Status {
	switch {
	case r == nil:
		return NotStarted
	case r.Outcome != nil && r.Outcome.Failed:
		return Failed
	case r.Outcome != nil:
		return Done
	case r.IsHeld:
		return Running
	default:
		return Queued
	}
}

// Failure says why it has failed, or is "".
func (r *Run) Failure(locale i18n.Locale) string {
	switch {
	case r.Status() != Failed:
		return ""
	case r.Outcome.TooLarge != "":
		return locale.Say("similarity.too_large", "Problem", r.Outcome.TooLarge)
	default:
		return locale.Say("similarity.our_failure")
	}
}

// IsUnderWay reports whether it has been started, and has not ended.
func (r *Run) IsUnderWay() bool { return r != nil && r.Outcome == nil }

// Search is how the search for copies in a contest stands, to one of its staff.
type Search struct {
	Contest access.Contest
	Latest  *Run // or nil
	Report  *Run // the latest that is Done, or nil
	// Since counts the submissions that have come since the Report was started.
	Since int
	runs  []Run // newest first
}

// Get is for the contest's staff.
func (s *Service) Get(ctx context.Context, actor access.Actor, slug string) (Search, error) {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return Search{}, err
	}
	runs, err := s.knownRuns(ctx, c)
	if err != nil {
		return Search{}, err
	}
	search := Search{Contest: c, runs: runs}
	if len(runs) > 0 {
		search.Latest = &runs[0]
	}
	done := slices.IndexFunc(runs, func(r Run) bool { return r.Status() == Done })
	if done < 0 {
		return search, nil
	}
	search.Report = &runs[done]
	search.Since, err = s.Store.SubmissionsSince(ctx, search.Report.SimilarityRun)
	return search, err
}

// knownRuns lists those that have only contests of which the actor is staff.
func (s *Service) knownRuns(ctx context.Context, c access.Contest) ([]Run, error) {
	stored, err := s.Store.SimilarityRuns(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, run := range stored {
		ids = append(ids, run.Others...)
	}
	others, err := s.Store.ContestsByID(ctx, c.Actor.ID, ids)
	if err != nil {
		return nil, err
	}
	staffed := staffedAmong(c.Actor, others)
	var known []Run
	for _, run := range stored {
		with := slices.DeleteFunc(slices.Clone(staffed), func(other access.Contest) bool {
			return !slices.Contains(run.Others, other.ID)
		})
		if len(with) == len(run.Others) {
			known = append(known, Run{SimilarityRun: run, With: with})
		}
	}
	return known, nil
}
