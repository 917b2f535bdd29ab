package pages

import (
	"reflect"
	"testing"

	"quarry/internal/similarity"
)

func TestAMatchIsMarkedOnEachOfItsLinesAndNumberedOnce(t *testing.T) {
	got := markLines("a f(é,\n\n  b); c\nd", []similarity.Extent{{From: 18, To: 18}, {From: 2, To: 12}, {From: 11, To: 16}})
	want := [][]markedText{
		{{Text: "a "}, {Text: "f(é,", Match: 2, IsStart: true}},
		nil,
		{{Text: "  "}, {Text: "b);", Match: 2}, {Text: " c", Match: 3, IsStart: true}},
		{{Text: "d"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
