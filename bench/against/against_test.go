package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// printed is a row as the benchmarks of every release print it.
func printed(cells ...any) string { return fmt.Sprintf("%-40s %11s  %-24s %11s %10s  %s\n", cells...) }

func TestEveryKindOfRowIsRead(t *testing.T) {
	long := strings.Repeat("long ", 9) + "name"
	output := "Medians of interleaved runs (cgroup v1, a user ID per core, 1 cores)\n\n" +
		printed("measure", "Quarry", "beside", "", "result", "target") +
		printed("one trivial test, after 50 ms idle", "1.33 ms", "bare fork and exec", "0.82 ms", "1.63x", "at most 3x") +
		printed("trivial tests per second", "", "isolate", "", "not run", "give its path with -isolate") +
		printed("trivial tests per second", "1214/s", "bubblewrap, no limits", "257/s", "4.72x", "at least 2.5x") +
		printed("memory allocated", "104 KiB", "their size", "", "0.0011x", "constant") +
		printed("Redis emptied, 3000 entrants", "", "before, in another site", "", "the same", "the same") +
		printed("cold rebuild, 30000 entrants", "12518.00 ms", "with 3000", "251.00 ms", "49.9x", "at most 12x: MISSED") +
		printed(long, "2.20/s", long, "12345678.0/s", "", "")
	want := []figure{
		{label{"one trivial test, after 50 ms idle", "bare fork and exec"}, 1.33, " ms"},
		{label{"trivial tests per second", "bubblewrap, no limits"}, 1214, "/s"},
		{label{"memory allocated", "their size"}, 104, " KiB"},
		{label{"cold rebuild, 30000 entrants", "with 3000"}, 12518, " ms"},
		{label{long, long}, 2.2, "/s"},
	}
	if got := readFigures(output); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOnlyAFigureThatIsATenthWorseOrGoneFails(t *testing.T) {
	for _, c := range []struct {
		before, after, want string // each side's turns, and the outcome
		passes              bool
	}{
		{"100 ms", "109 ms", "1.09x", true},
		{"100 ms", "111 ms", "1.11x WORSE", false},
		{"100/s", "200/s", "0.50x", true},
		{"100/s", "80/s", "1.25x WORSE", false},
		{"100 ms,300 ms", "400 ms,105 ms", "1.05x", true},
		{"100/s,50/s", "10/s,100/s", "1.00x", true},
		{"100 ms", "", "GONE", false},
		{"", "100 ms", "new", true},
	} {
		var results table
		for s, turns := range map[side]string{oldSide: c.before, newSide: c.after} {
			for turn := range strings.SplitSeq(turns, ",") {
				steady := printed("a", "1 ms", "b", "", "", "")
				results.add(s, readFigures(steady+printed("a", turn, "c", "", "", "")))
			}
		}
		var out strings.Builder
		results.print(&out)
		if err := results.check(); !strings.HasSuffix(out.String(), " "+c.want+"\n") || (err == nil) != c.passes {
			t.Errorf("%s, then %s: got %v and\n%s\nwant %s", c.before, c.after, err, &out, c.want)
		}
	}
}

func TestComparingNothingIsNoPass(t *testing.T) {
	var results table
	results.add(newSide, readFigures(printed("a", "1 ms", "b", "", "", "")))
	if results.check() == nil {
		t.Error("a table with no figure of the other commit's passed")
	}
}

func TestNeitherSideAlwaysGoesFirst(t *testing.T) {
	want := []side{oldSide, newSide, newSide, oldSide, oldSide, newSide}
	if got := order(3); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
