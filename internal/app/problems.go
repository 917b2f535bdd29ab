package app

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"

	"quarry/internal/blob"
	"quarry/internal/i18n"
	"quarry/internal/store"
	"quarry/internal/textenc"
	"quarry/problems"
)

// Problems lists the published problems by slug.
func (a *App) Problems(ctx context.Context, caller Caller, page PageRequest) (Page[store.Problem], error) {
	items, err := a.store.Problems(ctx, caller.ID, textenc.Printable(page.Cursor), page.size()+1)
	return cut(page, items, func(last store.Problem) string { return last.Slug }), err
}

// Problem returns a published problem, which holds nothing of its secret tests.
func (a *App) Problem(ctx context.Context, caller Caller, slug string) (store.Problem, error) {
	p, err := a.store.Problem(ctx, caller.ID, textenc.Printable(slug))
	return p, orNotFound(err, "no_problem", "Slug", quote(slug))
}

// Title is a problem's title in the reader's language if it has one, and at worst its slug.
func Title(locale i18n.Locale, titles map[string]string, slug string) string {
	if _, title := locale.Pick(titles); title != "" {
		return title
	}
	return slug
}

// AddBundledProblems stores the packages that ship with this release, and queues a build for each
// that is new or has changed.
func (a *App) AddBundledProblems(ctx context.Context) error {
	for _, slug := range problems.Slugs() {
		files, _ := problems.Open(slug)
		tree := blob.Tree{}
		err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(files, path)
			if err != nil {
				return err
			}
			tree[path] = blob.Sum(content)
			return a.store.PutBlob(ctx, tree[path], bytes.NewReader(content))
		})
		var tickets []store.Ticket
		if err == nil {
			tickets, err = a.store.AddBundled(ctx, slug, tree)
		}
		if err != nil {
			return fmt.Errorf("add the bundled problem %s: %w", slug, err)
		}
		a.queue.Send(ctx, tickets)
	}
	return nil
}
