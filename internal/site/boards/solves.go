package boards

import (
	"context"
	"math"

	"quarry/internal/contest"
	"quarry/internal/site/access"
)

// PublicLines is the whole scoreboard as those in the hall may know it, whoever may read it on the site. The
// caller has decided that the actor may.
func (s *Service) PublicLines(ctx context.Context, c access.Contest) ([]contest.Line, error) {
	var lines []contest.Line
	err := s.read(ctx, c.Contest, func(boards views) {
		lines, _ = boards.of(c.PublicAudience()).Page(contest.Filter{}, 0, math.MaxInt)
	})
	if err != nil {
		return nil, err
	}
	return censor(c, lines), nil
}
