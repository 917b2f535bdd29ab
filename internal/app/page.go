package app

import (
	"math"
	"strconv"
)

// The sizes of a list's pages.
const (
	DefaultPageSize = 50
	MaxPageSize     = 500
)

// PageRequest asks for part of a list.
type PageRequest struct {
	Cursor string // a Page's Next, or "" for the start
	Limit  int    // 0 for the default; more than the maximum gives the maximum
}

// Page is part of a list.
type Page[T any] struct {
	Items []T
	Next  string // "" at the end
}

func (r PageRequest) size() int {
	if r.Limit <= 0 {
		return DefaultPageSize
	}
	return min(r.Limit, MaxPageSize)
}

// number reads a numeric cursor.
func (r PageRequest) number(start int64) (int64, error) {
	if r.Cursor == "" {
		return start, nil
	}
	n, err := strconv.ParseInt(r.Cursor, 10, 64)
	if err != nil || n < 0 {
		return 0, Refuse(Invalid, "bad_cursor")
	}
	return n, nil
}

// cut makes a page from items fetched with a limit one over its size.
func cut[T any](r PageRequest, items []T, cursor func(last T) string) Page[T] {
	if len(items) <= r.size() {
		return Page[T]{Items: items}
	}
	return Page[T]{Items: items[:r.size()], Next: cursor(items[r.size()-1])}
}

// newestFirst pages through rows by falling ID.
func newestFirst[T any](r PageRequest, fetch func(before int64, limit int) ([]T, error), id func(T) int64) (Page[T], error) {
	before, err := r.number(math.MaxInt64)
	if err != nil {
		return Page[T]{}, err
	}
	items, err := fetch(before, r.size()+1)
	return cut(r, items, func(last T) string { return FormatID(id(last)) }), err
}

// FormatID gives an ID its public form.
func FormatID(id int64) string { return strconv.FormatInt(id, 10) }

// parseID returns 0, which no row has, for text that is not an ID.
func parseID(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}
