package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"quarry/internal/problem"
	"quarry/internal/site/access"
)

// EditedProblem is one of many that are changed together, with the editor's role in it.
type EditedProblem struct {
	ID         int64
	Slug       string
	Role       access.StaffRole
	IsReady    bool           // it has a version that could be published
	MustHide   bool           `db:"-"` // a contest has reserved it, and it is still a secret
	Labels     problem.Labels // the package's
	LabelEdits problem.LabelEdits
	HidesTags  bool
}

// EditProblems calls edit for each problem that has one of the slugs. Where that returns true, it keeps the
// problem's LabelEdits and HidesTags and, unless public is nil, publishes its current version.
func (s *Store) EditProblems(
	ctx context.Context, editorID int64, slugs []string, public *bool, edit func(*EditedProblem) bool,
) error {
	return s.changeContests(ctx, func(tx pgx.Tx) error {
		problems, err := problemsToEdit(ctx, tx, editorID, slugs)
		if err != nil {
			return err
		}
		var (
			ids       []int64
			edits     []problem.LabelEdits
			hidesTags []bool
		)
		for _, p := range problems {
			if edit(&p) {
				ids = append(ids, p.ID)
				edits = append(edits, p.LabelEdits)
				hidesTags = append(hidesTags, p.HidesTags)
			}
		}
		err = exec(ctx, tx, `
			UPDATE problems p SET label_edits = edited.label_edits, hides_tags = edited.hides_tags
			FROM unnest($1::bigint[], $2::jsonb[], $3::boolean[]) AS edited (id, label_edits, hides_tags)
			WHERE p.id = edited.id`, ids, edits, hidesTags)
		if err != nil || public == nil {
			return err
		}
		_, err = publish(ctx, tx, ids, public)
		return err
	})
}

func problemsToEdit(ctx context.Context, tx pgx.Tx, editorID int64, slugs []string) ([]EditedProblem, error) {
	problems, err := all[EditedProblem](ctx, tx, `
		SELECT p.id, p.slug, coalesce(staff.role, '') AS role, v.id IS NOT NULL AS is_ready,
			coalesce(v.labels, '{}') AS labels, p.label_edits, p.hides_tags
		`+fromProblems+`WHERE p.slug = ANY (@slugs)`, named{"reader": editorID, "version": nil, "slugs": slugs})
	if err != nil {
		return nil, err
	}
	secret, err := reservedSecrets(ctx, tx, convertAll(problems, func(p EditedProblem) int64 { return p.ID }))
	if err != nil {
		return nil, err
	}
	isSecret := map[int64]bool{}
	for _, id := range secret {
		isSecret[id] = true
	}
	for i, p := range problems {
		problems[i].MustHide = isSecret[p.ID]
	}
	return problems, nil
}
