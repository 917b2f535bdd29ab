package paging

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"quarry/internal/site/refusal"
)

func TestAPageHasFiftyItemsByDefaultAndFiveHundredAtMost(t *testing.T) {
	for limit, want := range map[int]int{-1: 50, 0: 50, 1: 1, 500: 500, 501: 500} {
		if got := (Request{Limit: limit}).Size(); got != want {
			t.Errorf("limit %d: got %d, want %d", limit, got, want)
		}
	}
}

// pager pages through the numbers 1 to 4, with a fetch that returns some error.
type pager func(r Request, fetchErr error) (Page[int64], error)

func firstOf(rows []int64, limit int, wanted func(int64) bool) []int64 {
	rows = slices.DeleteFunc(rows, func(n int64) bool { return !wanted(n) })
	return rows[:min(limit, len(rows))]
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

var pagers = map[string]pager{
	"newest first": func(r Request, fetchErr error) (Page[int64], error) {
		return NewestFirst(r, func(n int64) int64 { return n }, func(before int64, limit int) ([]int64, error) {
			return firstOf([]int64{4, 3, 2, 1}, limit, func(n int64) bool { return n < before }), fetchErr
		})
	},
	"by name": func(r Request, fetchErr error) (Page[int64], error) {
		return ByName(r, decimal, func(after string, limit int) ([]int64, error) {
			return firstOf([]int64{1, 2, 3, 4}, limit, func(n int64) bool { return decimal(n) > after }), fetchErr
		})
	},
	"by position": func(r Request, fetchErr error) (Page[int64], error) {
		return ByPosition(r, func(offset, limit int) ([]int64, int, error) {
			return firstOf([]int64{1, 2, 3, 4}, limit, func(n int64) bool { return n > int64(offset) }), 4, fetchErr
		})
	},
}

func TestCursorsLeadThroughEveryItemOnceAndToNoEmptyPage(t *testing.T) {
	for _, c := range []struct {
		pager string
		limit int
		want  string
	}{
		{"newest first", 2, "[4 3][2 1]"},
		{"newest first", 3, "[4 3 2][1]"},
		{"newest first", 0, "[4 3 2 1]"},
		{"by name", 2, "[1 2][3 4]"},
		{"by name", 3, "[1 2 3][4]"},
		{"by name", 4, "[1 2 3 4]"},
		{"by position", 1, "[1][2][3][4]"},
		{"by position", 3, "[1 2 3][4]"},
		{"by position", 4, "[1 2 3 4]"},
	} {
		var got string
		request := Request{Limit: c.limit}
		for range 5 {
			page, err := pagers[c.pager](request, nil)
			if err != nil {
				t.Fatal(err)
			}
			got += fmt.Sprint(page.Items)
			if page.Next == "" {
				break
			}
			request.Cursor = page.Next
		}
		if got != c.want {
			t.Errorf("%s, %d at a time: got %s, want %s", c.pager, c.limit, got, c.want)
		}
	}
}

func TestANumericCursorMustBeANumberAndNotNegative(t *testing.T) {
	for _, name := range []string{"newest first", "by position"} {
		for _, cursor := range []string{"x", "-1", "1.5", "9223372036854775808"} {
			_, err := pagers[name](Request{Cursor: cursor}, nil)
			got, refused := errors.AsType[*refusal.Error](err)
			if !refused || got.Kind != refusal.KindInvalid || got.Code != "bad_cursor" {
				t.Errorf("%s, %q: got %v, want bad_cursor", name, cursor, err)
			}
		}
	}
}

func TestTheLargestPositionIsAnEmptyLastPage(t *testing.T) {
	got, err := ByPosition(Request{Cursor: "9223372036854775807"}, func(int, int) ([]int, int, error) {
		return nil, 4, nil
	})
	if err != nil || got.Next != "" {
		t.Errorf("got %+v and %v, want no next page and no error", got, err)
	}
}

func TestANameCursorIsMadeFitForTheDatabase(t *testing.T) {
	var got string
	_, err := ByName(Request{Cursor: "a\x00b\xff"}, decimal, func(after string, _ int) ([]int64, error) {
		got = after
		return nil, nil
	})
	if want := "a\ufffdb\ufffd"; got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestAFailedFetchGivesItsErrorAndNoItems(t *testing.T) {
	want := errors.New("the database is down")
	for name, fetchPage := range pagers {
		if page, err := fetchPage(Request{}, want); !errors.Is(err, want) || page.Items != nil {
			t.Errorf("%s: got %v and %v, want no items and %v", name, page.Items, err, want)
		}
	}
}

func TestAConvertedPageKeepsItsOrderAndCursorAndIsNeverNull(t *testing.T) {
	got := Map(Page[int64]{Items: []int64{2, 1}, Next: "1"}, decimal)
	if want := []string{"2", "1"}; !slices.Equal(got.Items, want) || got.Next != "1" {
		t.Errorf("got %+v, want %q and the cursor 1", got, want)
	}
	if got := Map(Page[int64]{}, decimal).Items; got == nil {
		t.Errorf("got %#v, want an empty list", got)
	}
}
