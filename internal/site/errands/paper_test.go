package errands

import (
	"reflect"
	"strings"
	"testing"
)

func TestLongLinesWrapByTheirWidthOnPaper(t *testing.T) {
	wide := strings.Repeat("汉", 43)
	got := Paginate("a\tb\r\n\r\n" + strings.Repeat("x", 89) + "\nx" + wide + "字\x1b\n\n\n")
	want := [][]Row{{{1, "a   b"}, {2, ""}, {3, strings.Repeat("x", 88)}, {0, "x"}, {4, "x" + wide}, {0, "字\ufffd"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPageHas58Rows(t *testing.T) {
	for lines, want := range map[int]int{0: 0, 58: 1, 59: 2} {
		if got := len(Paginate(strings.Repeat("x\n", lines))); got != want {
			t.Errorf("%d lines take %d pages, want %d", lines, got, want)
		}
	}
}
