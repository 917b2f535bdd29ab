package contest

import (
	"reflect"
	"slices"
	"testing"
)

func TestASnapshotKeepsTheLinesThatItsBoardHad(t *testing.T) {
	for places := range 7 {
		rules := newRules(ICPC)
		rules.Qualify = places
		board := boardOf(rules, Staff, field()...)
		want := allLines(board)
		snapshot := board.Snapshot()
		board.Put(rules.Score(official("eve"), []Attempt{accepted(problemA, 2), accepted(problemB, 3)}, Staff))
		board.Remove(idOf("bob"))
		if got := slices.Collect(snapshot.Lines()); !reflect.DeepEqual(got, want) {
			t.Errorf("with %d places:\n got %+v\nwant %+v", places, got, want)
		}
	}
}
