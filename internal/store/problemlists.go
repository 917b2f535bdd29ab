package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// ListSettings is what a list's owner sets, besides its problems.
type ListSettings struct {
	Slug        string
	Title       string
	Description string
	Public      bool
}

// ProblemList is a list, with one reader's progress in it.
type ProblemList struct {
	ID int64
	ListSettings
	OwnerID  int64
	Owner    string
	Revision int64
	// These two count only the problems that are open.
	Total  int
	Solved int
}

// selectLists takes the reader as $1.
const selectLists = `
	SELECT l.id, l.slug, l.title, l.description, l.public, l.owner_id, u.username AS owner, l.revision, progress.*
	FROM problem_lists l JOIN users u ON u.id = l.owner_id
	CROSS JOIN LATERAL (
		SELECT count(*) AS total,
			count(*) FILTER (WHERE p.id IN (
				SELECT problem_id FROM bests b WHERE user_id = $1 AND NOT ` + isSealedBest + `
			)) AS solved
		FROM problem_list_items i JOIN problems p ON p.id = i.problem_id WHERE i.list_id = l.id AND ` + isOpen + `
	) AS progress `

// ProblemList finds one, whoever may read it.
func (s *Store) ProblemList(ctx context.Context, readerID int64, slug string) (ProblemList, error) {
	return one[ProblemList](ctx, s.pool, selectLists+`WHERE l.slug = $2`, readerID, slug)
}

// ProblemLists has those whose slugs sort after after: the public ones and the reader's own, or else all.
func (s *Store) ProblemLists(
	ctx context.Context, readerID int64, everyones bool, after string, limit int,
) ([]ProblemList, error) {
	return all[ProblemList](ctx, s.pool, selectLists+`
		WHERE (l.public OR l.owner_id = $1 OR $2) AND l.slug > $3 ORDER BY l.slug LIMIT $4`,
		readerID, everyones, after, limit)
}

// ListItem is a problem in a list.
type ListItem struct {
	ProblemID   int64
	Slug        string
	Section     int // rises along the list
	SectionName string
}

// ListItems are in order.
func (s *Store) ListItems(ctx context.Context, listID int64) ([]ListItem, error) {
	return all[ListItem](ctx, s.pool, `
		SELECT i.problem_id, p.slug, i.section, i.section_name
		FROM problem_list_items i JOIN problems p ON p.id = i.problem_id
		WHERE i.list_id = $1 ORDER BY i.position`, listID)
}

// CreateProblemList returns ErrExists if the slug is taken.
func (s *Store) CreateProblemList(ctx context.Context, ownerID int64, l ListSettings, items []ListItem) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		id, err := value[int64](ctx, tx, `
			INSERT INTO problem_lists (slug, title, description, public, owner_id) VALUES ($1, $2, $3, $4, $5)
			RETURNING id`, l.Slug, l.Title, l.Description, l.Public, ownerID)
		if err != nil {
			return err
		}
		return insertListItems(ctx, tx, id, items)
	})
}

// UpdateProblemList is CreateProblemList for one that exists, and returns ErrChanged if it has left the revision.
func (s *Store) UpdateProblemList(ctx context.Context, id, revision int64, l ListSettings, items []ListItem) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		_, err := value[int64](ctx, tx, `
			UPDATE problem_lists SET (slug, title, description, public) = (@slug, @title, @description, @public),
				revision = revision + 1
			WHERE id = @id AND revision = @revision RETURNING id`,
			named{
				"id":          id,
				"revision":    revision,
				"slug":        l.Slug,
				"title":       l.Title,
				"description": l.Description,
				"public":      l.Public,
			})
		if errors.Is(err, ErrNotFound) {
			return ErrChanged
		}
		if err != nil {
			return err
		}
		if err := exec(ctx, tx, `DELETE FROM problem_list_items WHERE list_id = $1`, id); err != nil {
			return err
		}
		return insertListItems(ctx, tx, id, items)
	})
}

func insertListItems(ctx context.Context, tx pgx.Tx, listID int64, items []ListItem) error {
	batch := &pgx.Batch{}
	for position, item := range items {
		batch.Queue(`
			INSERT INTO problem_list_items (list_id, problem_id, position, section, section_name)
			VALUES ($1, $2, $3, $4, $5)`, listID, item.ProblemID, position, item.Section, item.SectionName)
	}
	return tx.SendBatch(ctx, batch).Close()
}

// DeleteProblemList leaves its problems as they are.
func (s *Store) DeleteProblemList(ctx context.Context, id int64) error {
	return exec(ctx, s.pool, `DELETE FROM problem_lists WHERE id = $1`, id)
}
