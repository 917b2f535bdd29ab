package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// maxFormerSlugs is how many of a contest's still lead to it. The oldest is forgotten first.
const maxFormerSlugs = 50

// contestWithSlug is the ID of the contest that has the slug in a parameter, or else of the one that had it last.
func contestWithSlug(parameter string) string {
	return `coalesce(
		(SELECT id FROM contests WHERE slug = ` + parameter + `),
		(SELECT min(id) FROM contests WHERE ` + parameter + ` = ANY (former_slugs)))`
}

// keepFormerSlug follows a change that may have given a contest a new slug. The caller holds contestsLock.
func keepFormerSlug(ctx context.Context, tx pgx.Tx, old contest.Contest, slug string) error {
	if slug == old.Slug {
		return nil
	}
	if err := takeOverSlug(ctx, tx, slug); err != nil {
		return err
	}
	return exec(ctx, tx, `
		UPDATE contests SET former_slugs = former_slugs[cardinality(former_slugs) + 2 - $3:] || $2::text WHERE id = $1`,
		old.ID, old.Slug, maxFormerSlugs)
}

// takeOverSlug has a slug lead no longer to the contest that once had it.
func takeOverSlug(ctx context.Context, tx pgx.Tx, slug string) error {
	return exec(ctx, tx, `
		UPDATE contests SET former_slugs = array_remove(former_slugs, $1) WHERE $1 = ANY (former_slugs)`, slug)
}
