package store

import (
	"context"
	"slices"
	"time"
)

// Only a worker that has read a package knows its languages. So any worker may claim a new build, and
// one that lacks some of them gives it back with AwaitLanguages. The job's needs are the languages
// without which it cannot be done, and its wants those that would make it more thorough. It waits for
// its needs for ever, and for its wants while a builder that has them all is remembered.

// MarkBuilder records a set of languages that a worker can build with, to be remembered for a time.
func (s *Store) MarkBuilder(ctx context.Context, languages []string, memory time.Duration) error {
	return exec(ctx, s.pool, `
		INSERT INTO builders AS b VALUES ($1, now(), now() + $2) ON CONFLICT (languages) DO UPDATE
		SET seen_at = now(), expires_at = greatest(b.expires_at, excluded.expires_at)
		WHERE b.expires_at < excluded.expires_at - interval '3 seconds' OR b.seen_at < now() - interval '3 seconds'`,
		slices.Sorted(slices.Values(languages)), memory)
}

// Builders lists the sets that are remembered, the latest to be seen first.
func (s *Store) Builders(ctx context.Context) ([][]string, error) {
	return column[[]string](ctx, s.pool, `
		SELECT languages FROM builders WHERE expires_at > now() ORDER BY seen_at DESC`)
}

// ForgetBuilders forgets those whose time is up, and frees the builds that only they could satisfy.
func (s *Store) ForgetBuilders(ctx context.Context) error {
	return exec(ctx, s.pool, `
		WITH forgotten AS (
			DELETE FROM builders WHERE languages IN (
				SELECT languages FROM builders WHERE expires_at <= now() FOR UPDATE SKIP LOCKED)
		)
		UPDATE jobs SET wants = '{}', sent_at = '-infinity' WHERE id = ANY (ARRAY (
			SELECT id FROM jobs WHERE state = 'queued' AND wants <> '{}'
				AND NOT EXISTS (SELECT FROM builders WHERE expires_at > now() AND needs || wants <@ languages)
			FOR UPDATE SKIP LOCKED))`)
}

// AwaitLanguages gives a build back untried, for a worker that has some languages. It keeps its place.
func (s *Store) AwaitLanguages(ctx context.Context, job Job, needs, wants []string) error {
	return execIfHeld(ctx, s.pool, job, requeue+`, needs = $3, wants = coalesce($4::text[], '{}')`, needs, wants)
}

// canBeBuilt is true of a build that a running worker could claim.
const canBeBuilt = `EXISTS (
	SELECT FROM builders WHERE ` + seenLately + ` AND needs || wants <@ languages)`
