package contest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"
)

func randomEntries(random *rand.Rand, people, attemptsEach int) []entry {
	problems := []int64{problemA, problemB, problemC}
	var entries []entry
	for id := range int64(people) {
		e := enter(Participant{ID: id + 1, Identity: Identity{User: fmt.Sprint("u", id)}, Official: true})
		for i := range int64(attemptsEach) {
			attempt := []func(int64, float64) Attempt{wrong, wrong, accepted}[random.IntN(3)](problems[random.IntN(3)], 180*random.Float64())
			e.attempts = append(e.attempts, withID(id*int64(attemptsEach)+i, attempt))
		}
		entries = append(entries, e)
	}
	return entries
}

func replayOf(rules *Rules, entries []entry) (*Replay, *Row) {
	replay := NewReplay(rules)
	for _, e := range entries {
		replay.Put(e.Participant, e.attempts)
	}
	return replay, rules.Score(Participant{ID: -1, Official: true, Virtual: true}, nil, Staff)
}

func TestAReplayIsTheBoardOfWhatHadBeenSentAfterShortStepsAndLongOnes(t *testing.T) {
	rules := newRules(ICPC)
	entries := randomEntries(rand.New(rand.NewPCG(1, 1)), 3*mostMoved, 5)
	replay, visitor := replayOf(rules, entries)
	for _, at := range []float64{0, 1, 90, 91, 89, 10, 200} {
		rows := []*Row{visitor}
		for _, e := range entries {
			sent := slices.DeleteFunc(slices.Clone(e.attempts), func(a Attempt) bool { return !a.At.Before(minute(at)) })
			rows = append(rows, rules.Score(e.Participant, sent, Public))
		}
		replay.ReadAt(minute(at).Sub(minute(0)), visitor, func(board *Board) {
			if got, want := allLines(board), allLines(NewBoard(rules, rows)); !reflect.DeepEqual(got, want) {
				t.Errorf("at minute %v got\n%s\nwant\n%s", at, ranks(got), ranks(want))
			}
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	replay, visitor := replayOf(newRules(ICPC), randomEntries(rand.New(rand.NewPCG(1, 1)), 3000, 33))
	for _, step := range []time.Duration{10 * time.Second, time.Hour} {
		b.Run(step.String(), func(b *testing.B) {
			at := time.Duration(0)
			for b.Loop() {
				at = (at + step) % (3 * time.Hour)
				replay.ReadAt(at, visitor, func(board *Board) { board.Page(Filter{}, 0, 50) })
			}
		})
	}
}
