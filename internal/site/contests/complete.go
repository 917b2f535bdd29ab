package contests

import (
	"context"

	"quarry/internal/site/access"
)

// CheckResultsComplete refuses, as finalising does, while a submission is unjudged or has a judge error, or a
// rejudge is open. It is for the contest's staff.
func (s *Service) CheckResultsComplete(ctx context.Context, c access.Contest) error {
	unfinished, err := s.Store.UnfinishedIn(ctx, c.ID)
	if err != nil {
		return err
	}
	unfinished.OpenRounds = nil // they decide who qualifies, and no rank
	return checkFinished(c.Contest, unfinished)
}
