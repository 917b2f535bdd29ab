package boards

import (
	"context"

	"quarry/internal/contest"
)

// Honours is what one of a contest's scoreboards awards. The caller has decided that its reader is of that audience.
func (s *Service) Honours(
	ctx context.Context, c contest.Contest, audience contest.Audience, groupOf func(participantID int64) string,
) (contest.Honours, error) {
	var honours contest.Honours
	err := s.read(ctx, c, func(boards views) { honours = boards.of(audience).Honours(groupOf) })
	return honours, err
}
