package store

import (
	"context"

	"quarry/internal/problem"
)

// storedHTML is a version's rendered documents, each by language.
type storedHTML struct {
	Statement map[string]string `json:"statement,omitempty"`
	WriteUp   map[string]string `json:"write_up,omitempty"`
}

func storeHTML(facts problem.Facts) storedHTML {
	return storedHTML{Statement: facts.Statement.HTML, WriteUp: facts.WriteUp.HTML}
}

func (h storedHTML) addTo(facts *problem.Facts) {
	facts.Statement.HTML = h.Statement
	facts.WriteUp.HTML = h.WriteUp
}

// UnrenderedVersions lists the ready versions that were built before builds rendered documents.
func (s *Store) UnrenderedVersions(ctx context.Context) ([]int64, error) {
	return column[int64](ctx, s.pool, `
		SELECT id FROM problem_versions WHERE status = 'ready' AND html IS NULL ORDER BY id`)
}

// RenderVersion gives one of them the HTML that render puts in its documents.
func (s *Store) RenderVersion(ctx context.Context, versionID int64, render func(*problem.Problem)) error {
	content, err := value[problem.Problem](ctx, s.pool, `SELECT facts FROM problem_versions WHERE id = $1`, versionID)
	if err != nil {
		return err
	}
	render(&content)
	return exec(ctx, s.pool, `
		UPDATE problem_versions SET html = $2 WHERE id = $1 AND html IS NULL`, versionID, storeHTML(content.Facts))
}
