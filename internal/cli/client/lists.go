package client

import (
	"context"
	"strconv"

	"quarry/internal/web/wire"
)

// All is the limit of a list that asks for every item.
const All = 0

// maxPageSize is the most items that the site puts on a page.
const maxPageSize = 500

// list reads the first items of a list, up to a limit.
func list[T any](ctx context.Context, c *Client, path string, limit int) ([]T, error) {
	return readPages(path, limit, func(pagePath string) (wire.List[T], error) {
		return get[wire.List[T]](ctx, c, pagePath)
	})
}

// readPages follows a list's cursors until it has enough items or the list ends.
func readPages[T any](path string, limit int, readPage func(path string) (wire.List[T], error)) ([]T, error) {
	pageSize := maxPageSize
	if limit != All {
		pageSize = min(pageSize, limit)
	}
	path = withQuery(path, "limit", strconv.Itoa(pageSize))

	items := []T{}
	cursor := ""
	seen := map[string]bool{}
	for !seen[cursor] {
		seen[cursor] = true
		page, err := readPage(withQuery(path, "cursor", cursor))
		if err != nil {
			return nil, err
		}
		items = append(items, page.Items...)
		if limit != All && len(items) >= limit {
			return items[:limit], nil
		}
		if page.Next == nil || *page.Next == "" {
			return items, nil
		}
		cursor = *page.Next
	}
	return nil, &ForeignError{Cause: "the pages of a list go round in a circle"}
}
