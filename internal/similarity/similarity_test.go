package similarity_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/rating"
	"quarry/internal/similarity"
)

func add(t *testing.T, c *similarity.Comparison, s similarity.Source) {
	t.Helper()
	s.Text = similarity.TextOf([]byte(s.Text))
	if err := c.Add(s); err != nil {
		t.Fatal(err)
	}
}

func finish(t *testing.T, c *similarity.Comparison) similarity.Result {
	t.Helper()
	found, err := c.Finish(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// classOf numbers some sources from 1, and gives each an author of its own.
func classOf(t *testing.T, syntax string, sources ...string) *similarity.Comparison {
	t.Helper()
	c := similarity.New()
	for i, text := range sources {
		id := int64(i + 1)
		add(t, c, similarity.Source{ID: id, Author: similarity.Author{ID: id}, Syntax: syntax, Text: text})
	}
	return c
}

func compare(t *testing.T, syntax string, sources ...string) similarity.Result {
	t.Helper()
	return finish(t, classOf(t, syntax, sources...))
}

// wantPairs takes them in order, as in "1-2 1-3".
func wantPairs(t *testing.T, found similarity.Result, want string) {
	t.Helper()
	var names, scores []string
	for _, p := range found.Pairs {
		names = append(names, fmt.Sprint(p.A, "-", p.B))
		scores = append(scores, fmt.Sprint(p.Score))
	}
	if got := strings.Join(names, " "); got != want {
		t.Fatalf("got the pairs %q with the scores %s, want %q", got, scores, want)
	}
}

// markedIn is the marked parts of a pair's later source.
func markedIn(source string, pair similarity.Pair) (marked string) {
	text := similarity.TextOf([]byte(source))
	for _, m := range pair.Matches {
		marked += text[m.B.From:m.B.To] + "\n"
	}
	return marked
}

// work is some lines of Python that differ with the seed. Each has about ten tokens, and names its seed.
func work(seed, lines int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	pick := func(words string) string {
		choices := strings.Fields(words)
		return choices[random.IntN(len(choices))]
	}
	name := func() string { return fmt.Sprint(pick("a b c d"), seed) }
	sign := func() string { return pick("+ - * // % ^ | &") }
	var text strings.Builder
	for range lines {
		fmt.Fprintln(&text, name(), "=", pick("abs int round hash"), "(", name(), sign(), random.IntN(99), ")", sign(), name(), sign(), random.IntN(99))
	}
	fmt.Fprintf(&text, "print(a%d, b%[1]d, c%[1]d, d%[1]d)\n", seed)
	return text.String()
}

// honest is the work of so many people, each after a common beginning.
func honest(people int, common string, lines int) (sources []string) {
	for i := range people {
		sources = append(sources, common+work(100+i, lines))
	}
	return sources
}

func TestCopiesComeFirstInASmallClassOfWhichTheyAreMost(t *testing.T) {
	original := work(1, 8)
	for _, row := range []struct {
		copies, others int
		want           string
	}{
		{2, 0, "1-2"}, {2, 1, "1-2"}, {3, 0, "1-2 1-3 2-3"}, {3, 1, "1-2 1-3 2-3"}, {3, 2, "1-2 1-3 2-3"},
		{4, 1, "1-2 1-3 1-4 2-3 2-4 3-4"},
	} {
		sources := append(slices.Repeat([]string{original}, row.copies), honest(row.others, "", 8)...)
		found := compare(t, "python", sources...)
		wantPairs(t, found, row.want)
		for _, p := range found.Pairs {
			if p.Score != 1 || (p.Group == 1) != (row.copies > 2) {
				t.Errorf("%d copies beside %d others: got the score %v and the group %d", row.copies, row.others, p.Score, p.Group)
			}
		}
	}

	// Each of the three has added a line of their own.
	found := compare(t, "python", work(1, 12)+work(2, 0), work(1, 12)+work(3, 1), work(4, 1)+work(1, 12), work(5, 12))
	if len(found.Pairs) != 3 || found.Pairs[2].Score < 0.85 {
		t.Errorf("got %+v, want three pairs above 0.85", found.Pairs)
	}
}

func TestTwoHonestAnswersToATrivialProblemAreNoPair(t *testing.T) {
	for _, row := range []struct{ syntax, source string }{
		{"python", "n = int(input())\ns = 0\nfor x in map(int, input().split()):\n    s += x\nprint(s)\n"},
		{"python", "a, b = map(int, input().split())\nwhile b != 0:\n    a, b = b, a % b\nprint(a)\n"},
		{"c", "#include <stdio.h>\nint main() {\nint n, x, s = 0;\nscanf(\"%d\", &n);\nfor (int i = 0; i < n; i++) { scanf(\"%d\", &x); s += x; }\nprintf(\"%d\\n\", s);\nreturn 0;\n}"},
		{"java", "import java.util.*;\npublic class Main { public static void main(String[] args) {\nScanner in = new Scanner(System.in);\nlong a = in.nextLong();\nlong b = in.nextLong();\nSystem.out.println(a + b);\n} }"},
	} {
		for _, people := range []int{2, 3, 5, 30} {
			found := compare(t, row.syntax, slices.Repeat([]string{row.source}, people)...)
			if len(found.Pairs)+len(found.Widespread) > 0 {
				t.Errorf("got %+v, want nothing for %d of\n%s", found, people, row.source)
			}
		}
	}
}

func TestAShortProgramThatOnlyTwoOfAClassSentIsAWeakPair(t *testing.T) {
	short := work(1, 2)
	found := compare(t, "python", append(honest(4, "", 2), short, short, work(2, 9), work(2, 9))...)
	wantPairs(t, found, "7-8 5-6")
	if score := found.Pairs[1].Score; score <= 0 || score >= similarity.WeakScore {
		t.Errorf("got %v, want a score that marks it as weak", score)
	}
}

func TestStarterCodeMakesNoPairAndIsNotMarked(t *testing.T) {
	starter := work(1, 30)
	sources := []string{starter + work(2, 8), starter + work(3, 8), starter + work(2, 8), starter}
	if found := compare(t, "python", sources[:2]...); len(found.Pairs) != 1 {
		t.Fatalf("got %+v, want a pair while the starter is not known", found.Pairs)
	}
	c := classOf(t, "python", sources...)
	c.AddStarter("python", starter)
	found := finish(t, c)
	wantPairs(t, found, "1-3")
	if marked := markedIn(sources[2], found.Pairs[0]); strings.Contains(marked, "a1") || !strings.Contains(marked, "a2") {
		t.Errorf("got these parts marked, want only the author's own:\n%s", marked)
	}
}

func TestWhatMostOfAClassHasMakesNoPairAndHidesNone(t *testing.T) {
	lecture := work(1, 30)
	for _, row := range [][2]int{{5, 0}, {8, 2}, {20, 10}} {
		sources := honest(row[0], lecture, 8)
		for i := range row[1] {
			sources = append(sources, work(500+i, 8))
		}
		wantPairs(t, compare(t, "python", sources...), "")
		found := compare(t, "python", append(sources, work(101, 8))...)
		wantPairs(t, found, fmt.Sprint("2-", len(sources)+1))
		if found.Pairs[0].Score < 0.9 {
			t.Errorf("got %v for a copy without the common part, want at least 0.9", found.Pairs[0].Score)
		}
	}
}

func TestAProgramThatMostOfAClassSentIsNamedOnce(t *testing.T) {
	found := compare(t, "python", append(honest(5, "", 10), slices.Repeat([]string{work(1, 10)}, 25)...)...)
	wantPairs(t, found, "")
	if want := []similarity.Widespread{{First: 6, Authors: 25}}; !slices.Equal(found.Widespread, want) {
		t.Errorf("got %v, want %v", found.Widespread, want)
	}
}

func TestHundredsOfCopiesAreOneGroupWithAFewPairsEach(t *testing.T) {
	const copies, others = 300, 400
	var sources []string
	for i, own := range honest(others, "", 8) {
		sources = append(sources, own)
		if i < copies {
			sources = append(sources, work(1, 8))
		}
	}
	sources = append(sources, sources[0])
	found := compare(t, "python", sources...)
	grouped := map[int64]bool{}
	var alone []string
	for _, p := range found.Pairs {
		if p.Group == 1 {
			grouped[p.A], grouped[p.B] = true, true
		} else {
			alone = append(alone, fmt.Sprint(p.A, "-", p.B))
		}
	}
	if len(grouped) != copies || len(found.Pairs) > copies*similarity.PairsPerAuthor || !slices.Equal(alone, []string{"1-701"}) {
		t.Errorf("got a group of %d, %d pairs, and %v outside the group", len(grouped), len(found.Pairs), alone)
	}
	if again := compare(t, "python", sources...); !reflect.DeepEqual(found, again) {
		t.Error("a second comparison found something else")
	}
}

func TestNobodyIsPairedWithThemselvesOrATeammateNorTwoOutsiders(t *testing.T) {
	team := similarity.Author{ID: 1, People: []int64{10, 11}}
	for _, row := range []struct {
		a, b similarity.Author
		want string
	}{
		{team, team, ""},
		{team, similarity.Author{ID: 2, People: []int64{11}, Outside: true}, ""},
		{team, similarity.Author{ID: 2, People: []int64{12}, Outside: true}, "1-2"},
		{similarity.Author{ID: 1, Outside: true}, similarity.Author{ID: 2, Outside: true}, ""},
	} {
		c := similarity.New()
		add(t, c, similarity.Source{ID: 1, Author: row.a, Syntax: "python", Text: work(1, 10)})
		add(t, c, similarity.Source{ID: 2, Author: row.b, Syntax: "python", Text: work(1, 10)})
		wantPairs(t, finish(t, c), row.want)
	}
}

func TestThePairOfTwoAuthorsIsTheirEarliestThatIsAlike(t *testing.T) {
	type try struct {
		author int64
		text   string
	}
	original, mended := work(1, 20), work(1, 20)+"print(a1 - 1)\n"
	for name, row := range map[string]struct {
		tries []try
		want  string
	}{
		"copied and then rewritten":        {[]try{{1, original}, {2, original}, {2, work(2, 20)}}, "1-2"},
		"copied after honest tries":        {[]try{{2, work(2, 20)}, {1, original}, {2, original}}, "2-3"},
		"its author sends it again":        {[]try{{1, original}, {2, original}, {1, original}}, "1-2"},
		"its author takes up a mending":    {[]try{{1, original}, {2, mended}, {1, mended}}, "1-2"},
		"its author has sent it ten times": {append(slices.Repeat([]try{{1, original}}, 10), try{2, original}), "1-11"},
	} {
		t.Run(name, func(t *testing.T) {
			c := similarity.New()
			for i, sent := range row.tries {
				add(t, c, similarity.Source{ID: int64(i + 1), Author: similarity.Author{ID: sent.author}, Syntax: "python", Text: sent.text})
			}
			wantPairs(t, finish(t, c), row.want)
		})
	}
}

func TestAPuzzlesUnusedFunctionsAreFoundFromPuzzle(t *testing.T) {
	indent := func(body string) string { return " " + strings.ReplaceAll(body, "\n", "\n ") + "\n" }
	puzzle := "def Puzzle(a1, b1, c1, d1):\n" + indent(work(1, 8))
	c := similarity.New()
	for i, text := range []string{puzzle, "def spare():\n" + indent(work(2, 40)) + puzzle} {
		id := int64(i + 1)
		add(t, c, similarity.Source{ID: id, Author: similarity.Author{ID: id}, Syntax: "python", Start: rating.InPuzzle, Text: text})
	}
	if pairs := finish(t, c).Pairs; len(pairs) != 1 || pairs[0].Score != 1 {
		t.Errorf("got %+v, want one pair of 1", pairs)
	}
}

func TestASourceThatCannotBeComparedIsRefused(t *testing.T) {
	c := similarity.New()
	if err := c.Add(similarity.Source{Syntax: "c", Text: "// what??/\nint main() {}"}); !errors.Is(err, similarity.ErrUnreadable) {
		t.Errorf("got %v for a trigraph", err)
	}
	long := strings.Repeat("f(1)\n", similarity.MaxSourceTokens/2+1)
	if err := c.Add(similarity.Source{Syntax: "python", Text: long}); !errors.Is(err, similarity.ErrTooLong) {
		t.Errorf("got %v for a long source", err)
	}
	for i := range similarity.MaxSources + 1 {
		err := c.Add(similarity.Source{Syntax: rating.Generic})
		if errors.Is(err, similarity.ErrFull) != (i == similarity.MaxSources) {
			t.Fatalf("got %v after %d sources", err, i)
		}
	}
}

func TestAComparisonEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := classOf(t, "python", work(1, 8)).Finish(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOfManyTriesTheFirstTheLastAndTheBestAreCompared(t *testing.T) {
	var attempts []similarity.Attempt
	for id := range int64(60) {
		attempts = append(attempts, similarity.Attempt{ID: id + 1})
	}
	if got := similarity.Choose(attempts[:10]); len(got) != 10 {
		t.Errorf("got %v of ten", got)
	}
	for i, stars := range map[int]int{22: 1, 23: 1, 44: 3, 45: 3} {
		attempts[i].Score, attempts[i].Stars = 100*unit.Point, stars
	}
	want := []int64{1, 2, 11, 20, 23, 31, 40, 45, 50, 60}
	if got := similarity.Choose(attempts); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMergingNumbersGroupsByScoreAndKeepsEveryonesBestPair(t *testing.T) {
	pairs, leftOut := similarity.Merge([][]similarity.Pair{
		{{A: 1, Score: 0.9, Group: 1}, {A: 2, Score: 0.7, Group: 2}, {A: 3, Score: 0.5}},
		{{A: 4, Score: 1, Group: 1}, {A: 5, Score: 0.8, Group: 1}},
	})
	var got []string
	for _, p := range pairs {
		got = append(got, fmt.Sprint(p.A, ":", p.Group))
	}
	if want := "4:1 1:2 5:1 2:3 3:0"; strings.Join(got, " ") != want || leftOut != 0 {
		t.Errorf("got %s and %d left out, want %s", got, leftOut, want)
	}

	seconds := slices.Repeat([]similarity.Pair{{Score: 1, Rank: 2}}, similarity.MaxPairs)
	pairs, leftOut = similarity.Merge([][]similarity.Pair{seconds, {{A: 7, Score: 0.5, Rank: 1}}})
	if len(pairs) != similarity.MaxPairs || leftOut != 1 || pairs[len(pairs)-1].A != 7 {
		t.Errorf("got %d pairs, %d left out, and the last is %+v", len(pairs), leftOut, pairs[len(pairs)-1])
	}
}
