package store

import (
	"context"

	"quarry/internal/problem"

	"github.com/jackc/pgx/v5"
)

// Language is a language that some worker has registered.
type Language struct {
	ID        string
	Name      string
	Version   string
	Flags     string
	Extension string
	Syntax    string
	Puzzles   bool
	Position  int  // in the list of languages
	Online    bool // a worker is judging it now
}

// seenLately is true of a worker, a builder or a language that counts as online.
const seenLately = `seen_at > now() - interval '15 seconds'`

// onlineLanguages selects the languages whose workers have been heard from lately.
const onlineLanguages = `(SELECT id FROM languages WHERE ` + seenLately + `)`

// canBeServed is true of a job whose languages are all online.
const canBeServed = `needs || queue <@ ARRAY` + onlineLanguages

// RegisterLanguages records what a worker has proved that it can judge, all at once.
func (s *Store) RegisterLanguages(ctx context.Context, languages []Language) error {
	batch := &pgx.Batch{}
	batch.Queue(takeLock, languagesLock) // workers may list them in different orders
	for _, l := range languages {
		batch.Queue(`
			INSERT INTO languages (id, name, version, flags, extension, syntax, puzzles, position)
			VALUES (@id, @name, @version, @flags, @extension, @syntax, @puzzles, @position)
			ON CONFLICT (id) DO UPDATE SET name = @name, version = @version, flags = @flags, extension = @extension,
				syntax = @syntax, puzzles = @puzzles, position = @position`,
			named{
				"id":        l.ID,
				"name":      l.Name,
				"version":   l.Version,
				"flags":     l.Flags,
				"extension": l.Extension,
				"syntax":    l.Syntax,
				"puzzles":   l.Puzzles,
				"position":  l.Position,
			})
	}
	return s.pool.SendBatch(ctx, batch).Close()
}

// MarkOnline is a worker's sign of life for the languages that it has slots for.
func (s *Store) MarkOnline(ctx context.Context, ids []string) error {
	return exec(ctx, s.pool, `
		UPDATE languages SET seen_at = now() WHERE id IN (
			SELECT id FROM languages WHERE id = ANY ($1) AND seen_at < now() - interval '3 seconds'
			FOR NO KEY UPDATE SKIP LOCKED)`, ids)
}

// Languages lists every programming language that has ever been registered.
// It leaves out the row of answer files.
func (s *Store) Languages(ctx context.Context) ([]Language, error) {
	return all[Language](ctx, s.pool, selectLanguages+`ORDER BY position, id`, problem.Answers)
}

// Language finds one of those.
func (s *Store) Language(ctx context.Context, id string) (Language, error) {
	return one[Language](ctx, s.pool, selectLanguages+`AND id = $2`, problem.Answers, id)
}

const selectLanguages = `
	SELECT id, name, version, flags, extension, syntax, puzzles, position,
		coalesce(` + seenLately + `, false) AS online
	FROM languages WHERE id <> $1 `
