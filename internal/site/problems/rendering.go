package problems

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/store"
)

// RenderOlderVersions gives HTML to the versions whose builds made none. The site has no sandbox, so their PDFs
// stay links. It must end before any is read, since a process keeps the versions that it has read.
func (s *Service) RenderOlderVersions(ctx context.Context) error {
	ids, err := s.Store.UnrenderedVersions(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	slog.Info("rendering the statements of older versions", "versions", len(ids))
	render := func(p *problem.Problem) {
		p.Statement.HTML = renderStored(ctx, p.Statement, p.Samples)
		p.WriteUp.HTML = renderStored(ctx, p.WriteUp, nil)
	}
	for _, id := range ids {
		// Another process of the site may have deleted it meanwhile.
		if err := s.Store.RenderVersion(ctx, id, render); err != nil && !errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("render the statement of version %d: %w", id, err)
		}
	}
	return nil
}

func renderStored(ctx context.Context, documents problem.Documents, samples []problem.Sample) map[string]string {
	around := statement.Surroundings{Names: slices.Collect(maps.Keys(documents.Files)), Samples: samples}
	html := map[string]string{}
	for language, doc := range documents.ByLanguage {
		html[language] = statement.Render(ctx, doc, around).HTML
	}
	return html
}
