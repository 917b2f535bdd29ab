package contest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// frozenAndTrue has cat rise from last to first, and dan stay last.
func frozenAndTrue() (frozen, truth *Board) {
	entries := []entry{
		enter(official("ann"), accepted(problemA, 10), wrong(problemB, 130)),
		enter(official("bob"), accepted(problemA, 20)),
		enter(official("cat"), accepted(problemC, 130), accepted(problemA, 140)),
		enter(official("dan"), wrong(problemB, 150)),
		enter(unofficial("eve"), accepted(problemA, 160)),
	}
	rules := frozenRules(ICPC)
	return boardOf(rules, Public, entries...), boardOf(rules, Staff, entries...)
}

func TestEachStepShowsTheLeftmostHiddenCellOfTheLowestRowThatHasOne(t *testing.T) {
	type moment struct {
		participant  int64
		column, next int
		done         bool
		ranks        string
	}
	const (
		atFirst = "1 ann, 2 bob, 3 cat, 3 dan, 1 eve"
		midway  = "1 ann, 2 bob, 3 cat, 4 dan, 1 eve"
		atLast  = "1 cat, 2 ann, 3 bob, 4 dan, 1 eve"
	)
	frozen, truth := frozenAndTrue()
	for _, c := range []struct {
		top, steps int
		want       moment
	}{
		{9, 0, moment{0, -1, 3, false, atFirst}},
		{9, 1, moment{idOf("dan"), 1, 2, false, atFirst}},
		{9, 2, moment{idOf("cat"), 0, 2, false, midway}},
		{9, 3, moment{idOf("cat"), 2, 1, false, atLast}},
		{9, 4, moment{idOf("ann"), 1, 0, true, atLast}},
		{9, 99, moment{idOf("ann"), 1, 0, true, atLast}},
		// Rows that stay below the top take no step, and those that rise into it do.
		{4, 1, moment{idOf("dan"), 1, 2, false, atFirst}},
		{3, 1, moment{idOf("cat"), 0, 2, false, midway}},
		{2, 0, moment{0, -1, 2, false, atFirst}},
		{1, 2, moment{idOf("cat"), 2, 0, true, atLast}},
		{0, 0, moment{0, -1, 0, true, atLast}},
	} {
		r := NewReveal(frozen, truth, c.top, c.steps)
		if got := (moment{r.ParticipantID, r.Column, r.Next, r.Done, ranks(allLines(r.Board))}); got != c.want {
			t.Errorf("top %d, %d steps:\n got %+v\nwant %+v", c.top, c.steps, got, c.want)
		}
	}
}

func TestABoardThatHidesNothingIsRevealedAtOnce(t *testing.T) {
	_, truth := frozenAndTrue()
	for _, board := range []*Board{truth, NewBoard(newRules(ICPC), nil)} {
		if r := NewReveal(board, board, 9, 0); !r.Done || r.Column != -1 {
			t.Errorf("got done %t and column %d, want true and -1", r.Done, r.Column)
		}
	}
}

func TestARevealEndsAtTheTrueBoardAndLeavesTheFrozenOneAlone(t *testing.T) {
	for _, format := range Formats() {
		for seed := range uint64(10) {
			random := rand.New(rand.NewPCG(seed, 0))
			var entries []entry
			for _, user := range eightUsers {
				entries = append(entries, randomEntry(random, user))
			}
			rules := frozenRules(format)
			rules.Qualify = 2
			frozen, truth := boardOf(rules, Public, entries...), boardOf(rules, Staff, entries...)
			before := read(frozen, eightUsers)
			reveal := NewReveal(frozen, truth, int(seed), math.MaxInt)
			if got, want := read(reveal.Board, eightUsers), read(truth, eightUsers); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, seed %d, at the end:\n got %+v\nwant %+v", format, seed, got, want)
			}
			if got := read(frozen, eightUsers); !reflect.DeepEqual(got, before) {
				t.Errorf("%s, seed %d, the frozen board:\n got %+v\nwant %+v", format, seed, got, before)
			}
		}
	}
}
