package accounts

import (
	"context"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
)

// ShowsNumber reports whether the row is imported with a username that has its student number in it.
func (row ImportRow) ShowsNumber() bool {
	if row.Action == Skip || row.StudentNumber == "" {
		return false
	}
	return strings.Contains(access.UsernameKey(row.Username), access.UsernameKey(row.StudentNumber))
}

// WarnOfPublicNumbers names each of an import's contests whose scoreboard would show anyone a student number, as
// part of a username.
func (s *Service) WarnOfPublicNumbers(
	ctx context.Context, actor access.Actor, slugs []string, rows []ImportRow,
) ([]*refusal.Error, error) {
	numbered := 0
	for _, row := range rows {
		if row.ShowsNumber() {
			numbered++
		}
	}
	if numbered == 0 {
		return nil, nil
	}
	var warnings []*refusal.Error
	for _, slug := range slugs {
		c, err := s.Contests.Get(ctx, actor, slug)
		if err != nil {
			return nil, err
		}
		if c.Board == contest.Anyone {
			warnings = append(warnings, contests.PublicNumbers(c, numbered))
		}
	}
	return warnings, nil
}
