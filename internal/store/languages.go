package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Language is a language that some worker has registered.
type Language struct {
	ID, Name, Version, Flags, Extension string
	Syntax                              string
	Puzzles                             bool
	Position                            int  // in the list of languages
	Online                              bool // a worker is judging it now
}

// onlineLanguages selects the languages whose workers have been heard from lately.
const onlineLanguages = `(SELECT id FROM languages WHERE seen_at > now() - interval '15 seconds')`

// canBeServed is true of a job whose languages are all online.
const canBeServed = `needs || queue <@ ARRAY` + onlineLanguages

// RegisterLanguages records what a worker has proved that it can judge, all at once.
func (s *Store) RegisterLanguages(ctx context.Context, languages []Language) error {
	batch := &pgx.Batch{}
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, languagesLock) // workers may list them in different orders
	for _, l := range languages {
		batch.Queue(`
			INSERT INTO languages (id, name, version, flags, extension, syntax, puzzles, position) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (id) DO UPDATE SET name = $2, version = $3, flags = $4, extension = $5, syntax = $6, puzzles = $7, position = $8`,
			l.ID, l.Name, l.Version, l.Flags, l.Extension, l.Syntax, l.Puzzles, l.Position)
	}
	return s.pool.SendBatch(ctx, batch).Close()
}

// MarkOnline is a worker's sign of life for the languages that it has slots for.
func (s *Store) MarkOnline(ctx context.Context, ids []string) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE languages SET seen_at = now() WHERE id IN (
			SELECT id FROM languages WHERE id = ANY ($1) AND seen_at < now() - interval '3 seconds' FOR NO KEY UPDATE SKIP LOCKED)`, ids)
	return err
}

// Languages lists every language that has ever been registered.
func (s *Store) Languages(ctx context.Context) ([]Language, error) {
	return all[Language](ctx, s.pool, `
		SELECT id, name, version, flags, extension, syntax, puzzles, position, id IN `+onlineLanguages+` FROM languages ORDER BY position, id`)
}
