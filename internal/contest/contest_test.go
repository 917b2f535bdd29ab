package contest

import (
	"strings"
	"testing"
	"time"
)

// inSectors is a running hunt whose problems' IDs count from 1.
func inSectors(sizes ...int) Contest {
	round := Contest{Settings: Settings{Format: Hunt, Schedule: Schedule{Window: threeHours}}, Now: minute(90)}
	for sector, size := range sizes {
		for range size {
			round.Problems = append(round.Problems, Problem{ID: int64(len(round.Problems) + 1), Sector: sector})
		}
	}
	return round
}

func TestColumnsAreLabelledByLetterByNumberOrBySector(t *testing.T) {
	for _, c := range []struct {
		sizes []int
		want  string
	}{
		{nil, ""},
		{[]int{3}, "A B C"},
		{[]int{26}, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"},
		{[]int{27}, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27"},
		{[]int{1, 1}, "1.1 2.1"},
		{[]int{2, 1, 3}, "1.1 1.2 2.1 3.1 3.2 3.3"},
	} {
		if got := strings.Join(inSectors(c.sizes...).Labels(), " "); got != c.want {
			t.Errorf("sectors of %v: got %q, want %q", c.sizes, got, c.want)
		}
	}
}

func TestTheNextSectorOpensWhenAllButOneAreSolvedAndAtLeastOne(t *testing.T) {
	for _, c := range []struct {
		sizes  []int
		solved []int64
		want   int
	}{
		{[]int{3, 1, 2}, nil, 1},
		{[]int{3, 1, 2}, []int64{1}, 1},
		{[]int{3, 1, 2}, []int64{1, 99}, 1},
		{[]int{3, 1, 2}, []int64{1, 3}, 2},
		{[]int{3, 1, 2}, []int64{1, 2, 3}, 2},
		{[]int{3, 1, 2}, []int64{1, 3, 4}, 3},
		{[]int{3, 1, 2}, []int64{1, 4, 5}, 1},
		{[]int{3, 1, 2}, []int64{1, 2, 3, 4, 5, 6}, 3},
		{[]int{2, 2}, []int64{2}, 2},
		{[]int{1, 1}, nil, 1},
		{[]int{4}, nil, 1},
	} {
		lastSolved := map[int64]time.Time{}
		for _, id := range c.solved {
			lastSolved[id] = minute(10)
		}
		if got := inSectors(c.sizes...).OpenSectors(official("ann"), lastSolved); got != c.want {
			t.Errorf("sectors of %v with %v solved: got %d open, want %d", c.sizes, c.solved, got, c.want)
		}
	}
}

func TestNothingBeforeAParticipantsStartOpensASector(t *testing.T) {
	ann, late := official("ann"), withClock(official("bob"), 60, 240)
	for _, c := range []struct {
		name          string
		who           Participant
		solvedAt, now time.Time
		want          int
	}{
		{"not started", ann, minute(-5), justBefore(minute(0)), 0},
		{"solved before the start", ann, justBefore(minute(0)), minute(0), 1},
		{"solved at the start", ann, minute(0), minute(0), 2},
		{"ended", ann, minute(10), minute(200), 2},
		{"the end was moved to before the solve", ann, minute(190), minute(200), 2},
		{"not started by their own clock", late, minute(10), minute(59), 0},
		{"solved before their own start", late, minute(59), minute(60), 1},
		{"solved at their own start", late, minute(60), minute(60), 2},
	} {
		round := inSectors(1, 1)
		round.Now = c.now
		if got := round.OpenSectors(c.who, map[int64]time.Time{1: c.solvedAt}); got != c.want {
			t.Errorf("%s: got %d open, want %d", c.name, got, c.want)
		}
	}
}

func TestAContestTakesEveryLanguageUnlessItListsSome(t *testing.T) {
	for _, c := range []struct {
		languages []string
		want      bool
	}{{nil, true}, {[]string{}, true}, {[]string{"go", "c"}, true}, {[]string{"cpp"}, false}} {
		if got := (Settings{Languages: c.languages}).Takes("c"); got != c.want {
			t.Errorf("c among %v: got %t, want %t", c.languages, got, c.want)
		}
	}
}

func TestAContestsProblemIsFoundByItsExactSlug(t *testing.T) {
	for slug, want := range map[string]int64{"a": problemA, "c": problemC, "A": 0, "": 0} {
		if got, found := newRules(ICPC).FindProblem(slug); got.ID != want || found != (want != 0) {
			t.Errorf("%q: got problem %d and found %t, want problem %d", slug, got.ID, found, want)
		}
	}
}
