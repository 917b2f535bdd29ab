// Package paging cuts lists into pages, each of which names the next by a cursor.
package paging

import (
	"math"
	"strconv"

	"quarry/internal/base/textenc"
	"quarry/internal/site/refusal"
)

// The sizes of a list's pages.
const (
	DefaultSize = 50
	MaxSize     = 500
)

// Request asks for part of a list.
type Request struct {
	Cursor string // a Page's Next, or "" for the start
	Limit  int    // 0 for the default; more than the maximum gives the maximum
}

// Page is part of a list.
type Page[T any] struct {
	Items []T
	Next  string // "" at the end
}

// Size is how many items a full page has.
func (r Request) Size() int {
	if r.Limit <= 0 {
		return DefaultSize
	}
	return min(r.Limit, MaxSize)
}

func (r Request) numericCursor(start int64) (int64, error) {
	if r.Cursor == "" {
		return start, nil
	}
	n, err := strconv.ParseInt(r.Cursor, 10, 64)
	if err != nil || n < 0 {
		return 0, refusal.Invalid("bad_cursor")
	}
	return n, nil
}

// NewestFirst pages through rows by falling ID.
func NewestFirst[T any](
	r Request, id func(T) int64, fetch func(before int64, limit int) ([]T, error),
) (Page[T], error) {
	before, err := r.numericCursor(math.MaxInt64)
	if err != nil {
		return Page[T]{}, err
	}
	items, err := fetch(before, r.Size()+1)
	if err != nil {
		return Page[T]{}, err
	}
	return cut(r, items, func(last T) string { return strconv.FormatInt(id(last), 10) }), nil
}

// ByName pages through rows by a rising key, such as a slug.
func ByName[T any](r Request, key func(T) string, fetch func(after string, limit int) ([]T, error)) (Page[T], error) {
	items, err := fetch(textenc.Printable(r.Cursor), r.Size()+1)
	if err != nil {
		return Page[T]{}, err
	}
	return cut(r, items, key), nil
}

// cut makes a page from items that were fetched with a limit one over its size.
func cut[T any](r Request, items []T, cursor func(last T) string) Page[T] {
	if len(items) <= r.Size() {
		return Page[T]{Items: items}
	}
	items = items[:r.Size()]
	return Page[T]{Items: items, Next: cursor(items[len(items)-1])}
}

// ByPosition pages through a ranking, whose rows move. fetch also says how many rows there are.
func ByPosition[T any](r Request, fetch func(offset, limit int) (items []T, total int, err error)) (Page[T], error) {
	offset, err := r.numericCursor(0)
	if err != nil {
		return Page[T]{}, err
	}
	items, total, err := fetch(int(offset), r.Size())
	if err != nil {
		return Page[T]{}, err
	}
	page := Page[T]{Items: items}
	if int64(total)-offset > int64(r.Size()) {
		page.Next = strconv.FormatInt(offset+int64(r.Size()), 10)
	}
	return page, nil
}

// Of is ByPosition for a list that is in memory.
func Of[T any](r Request, all []T) (Page[T], error) {
	return ByPosition(r, func(offset, limit int) ([]T, int, error) { return Part(all, offset, limit), len(all), nil })
}

// Part is up to limit items from an offset, which may be past the end.
func Part[T any](all []T, offset, limit int) []T {
	rest := all[min(offset, len(all)):]
	return rest[:min(limit, len(rest))]
}

// Map converts the items of a page.
func Map[From, To any](page Page[From], convert func(From) To) Page[To] {
	out := Page[To]{Items: make([]To, len(page.Items)), Next: page.Next}
	for i, item := range page.Items {
		out.Items[i] = convert(item)
	}
	return out
}
