package contest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"quarry/internal/result"
)

// field has ties, a row with no score and unofficial rows that would otherwise lead.
func field() []entry {
	return []entry{
		enter(official("eve"), wrong(problemA, 1)),
		enter(official("cat"), accepted(problemA, 20)),
		enter(unofficial("ivy")),
		enter(official("dan"), accepted(problemA, 30)),
		enter(unofficial("hal"), accepted(problemA, 1)),
		enter(official("bob"), accepted(problemA, 20)),
		enter(unofficial("gus"), accepted(problemA, 1)),
		enter(official("ann"), accepted(problemA, 10)),
	}
}

func TestTiesShareARankAndUnofficialRowsAreRankedApart(t *testing.T) {
	board := boardOf(newRules(ICPC), Staff, field()...)
	lines := allLines(board)
	if got, want := ranks(lines), "1 ann, 2 bob, 2 cat, 4 dan, 5 eve, 1 gus, 1 hal, 3 ivy"; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
	for position, want := range lines {
		if got, found := board.Find(want.ID); !found || got.Position != position || !reflect.DeepEqual(got, want) {
			t.Errorf("found %t:\n got %+v\nwant %+v at position %d", found, got, want, position)
		}
	}
	if line, found := board.Find(idOf("zed")); found {
		t.Errorf("someone who has not entered: got %+v, want no line", line)
	}
}

func qualifiers(board *Board) string {
	return usersWhere(board, func(line Line) bool { return line.Qualifies })
}

func TestOfficialRowsThatScoredQualifyWithAllWhoAreTiedAtTheLine(t *testing.T) {
	for _, c := range []struct {
		places           int
		qualifiedEarlier string
		want             string
	}{
		{0, "", ""},
		{1, "", "ann"},
		{2, "", "ann bob cat"},
		{3, "", "ann bob cat"},
		{4, "", "ann bob cat dan"},
		{99, "", "ann bob cat dan"},
		{1, "ann", "bob cat"},
		{3, "bob", "ann cat dan"},
	} {
		rules, entries := newRules(ICPC), field()
		rules.Qualify = c.places
		for i := range entries {
			entries[i].QualifiedEarlier = entries[i].User == c.qualifiedEarlier
		}
		if got := qualifiers(boardOf(rules, Staff, entries...)); got != c.want {
			t.Errorf("%d places, %q qualified earlier: got %q, want %q", c.places, c.qualifiedEarlier, got, c.want)
		}
	}
}

func TestFinalisingFixesTheQualifiersWhateverTheRanks(t *testing.T) {
	entries := field()
	for i := range entries {
		entries[i].Qualified = entries[i].User == "eve"
	}
	for finalised, want := range map[bool]string{true: "eve", false: "ann"} {
		round := Contest{Settings: newRules(ICPC).Settings, Finalised: finalised}
		round.Qualify = 1
		if got := qualifiers(boardOf(round.Rules(), Staff, entries...)); got != want {
			t.Errorf("finalised %t: got %q, want %q", finalised, got, want)
		}
	}
}

func firstSolvers(board *Board, column int) string {
	return usersWhere(board, func(line Line) bool { return line.Cells[column].First })
}

func TestTheFirstSolveIsTheEarliestOfficialOne(t *testing.T) {
	ann := enter(official("ann"), withID(5, accepted(problemA, 10.5)))
	for _, c := range []struct {
		name  string
		rival entry
		want  string
	}{
		{"earlier in the same minute", enter(official("bob"), withID(9, accepted(problemA, 10.25))), "bob"},
		{"earlier but ranked lower", enter(official("bob"), wrong(problemA, 1), accepted(problemA, 2)), "bob"},
		{"at once, with an earlier ID", enter(official("bob"), withID(4, accepted(problemA, 10.5))), "bob"},
		{"at once, with a later ID", enter(official("bob"), withID(6, accepted(problemA, 10.5))), "ann"},
		{"unofficial", enter(unofficial("bob"), accepted(problemA, 1)), "ann"},
		{"only tried", enter(official("bob"), wrong(problemA, 1)), "ann"},
		{"another problem", enter(official("bob"), accepted(problemB, 1)), "ann"},
	} {
		if got := firstSolvers(boardOf(newRules(ICPC), Staff, ann, c.rival), 0); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFirstSolveThatIsLostPassesToTheNextEarliest(t *testing.T) {
	rules := newRules(ICPC)
	board := NewBoard(rules, nil)
	put := func(p Participant, attempts ...Attempt) func() {
		return func() { board.Put(rules.Score(p, attempts, Staff)) }
	}
	for _, step := range []struct {
		name   string
		change func()
		want   string
	}{
		{"bob solves it", put(official("bob"), wrong(problemA, 1), accepted(problemA, 20)), "bob"},
		{"cat solves it later", put(official("cat"), accepted(problemA, 30)), "bob"},
		{"ann's earlier try is judged", put(official("ann"), accepted(problemA, 10)), "ann"},
		{"ann tries another", put(official("ann"), accepted(problemA, 10), wrong(problemB, 40)), "ann"},
		{"a rejudge fails ann's first", put(official("ann"), wrong(problemA, 10), accepted(problemA, 50)), "bob"},
		{"bob is disqualified", func() { board.Remove(idOf("bob")) }, "cat"},
		{"cat becomes unofficial", put(unofficial("cat"), accepted(problemA, 30)), "ann"},
		{"ann is disqualified", func() { board.Remove(idOf("ann")) }, ""},
		{"bob is reinstated", put(official("bob"), wrong(problemA, 1), accepted(problemA, 20)), "bob"},
	} {
		step.change()
		if got := firstSolvers(board, 0); got != step.want {
			t.Errorf("%s: got %q, want %q", step.name, got, step.want)
		}
	}
}

func TestFiltersAndPagesLeaveRanksAsTheyAre(t *testing.T) {
	var entries []entry
	for i, identity := range []Identity{
		{User: "ann", Name: "Émilie", School: "South"},
		{User: "bob", Name: "张三", School: "North", StudentNumber: "0012"},
		{User: "cat", Name: "Joanna"},
		{User: "dan", School: "North"},
	} {
		p := official(identity.User)
		p.Identity = identity
		entries = append(entries, enter(p, accepted(problemA, float64(i))))
	}
	board := boardOf(newRules(ICPC), Staff, entries...)
	for _, c := range []struct {
		filter        Filter
		offset, limit int
		want          string
		total         int
	}{
		{Filter{}, 1, 2, "2 bob, 3 cat", 4},
		{Filter{}, 3, math.MaxInt, "4 dan", 4},
		{Filter{}, math.MaxInt, 9, "", 4},
		{Filter{}, 0, 0, "", 4},
		{Filter{School: "North"}, 0, 9, "2 bob, 4 dan", 2},
		{Filter{School: "North"}, 1, 9, "4 dan", 2},
		{Filter{School: "Nor"}, 0, 9, "", 0},
		{Filter{Search: "ANN"}, 0, 9, "1 ann, 3 cat", 2},
		{Filter{Search: "émil"}, 0, 9, "1 ann", 1},
		{Filter{Search: "张"}, 0, 9, "2 bob", 1},
		{Filter{Search: "north"}, 0, 1, "2 bob", 2},
		{Filter{Search: "catjo"}, 0, 9, "", 0},
		{Filter{Search: "0012"}, 0, 9, "", 0},
		{Filter{School: "North", Search: "an"}, 0, 9, "4 dan", 1},
	} {
		lines, total := board.Page(c.filter, c.offset, c.limit)
		if got := ranks(lines); got != c.want || total != c.total {
			t.Errorf("%+v, %d from %d: got %q of %d, want %q of %d",
				c.filter, c.limit, c.offset, got, total, c.want, c.total)
		}
	}
	if got, want := board.Schools(), []string{"North", "South"}; !slices.Equal(got, want) {
		t.Errorf("got the schools %q, want %q", got, want)
	}
}

// A change is announced to readers, so one that they cannot see would give a frozen hunt away.
func TestABoardCountsOnlyTheChangesThatAReaderCouldSee(t *testing.T) {
	rules := frozenRules(Hunt)
	for _, c := range []struct {
		name string
		edit func(*entry)
		want int
	}{
		{"nothing", func(*entry) {}, 0},
		{"a frozen solve", func(e *entry) { e.attempts = []Attempt{accepted(problemA, 130)} }, 0},
		{"a try", func(e *entry) { e.attempts = []Attempt{unjudged(problemA, 5)} }, 1},
		{"a name", func(e *entry) { e.Name = "Ann" }, 1},
		{"members", func(e *entry) { e.Members = []int64{7} }, 1},
		{"unofficial", func(e *entry) { e.Official = false }, 1},
		{"qualified", func(e *entry) { e.Qualified = true }, 1},
		{"qualified earlier", func(e *entry) { e.QualifiedEarlier = true }, 1},
	} {
		ann := enter(official("ann"))
		board := boardOf(rules, Public, ann)
		c.edit(&ann)
		board.Put(rules.Score(ann.Participant, ann.attempts, Public))
		if board.Changes != c.want {
			t.Errorf("%s: got %d changes, want %d", c.name, board.Changes, c.want)
		}
	}
	board := boardOf(rules, Public, enter(official("ann")))
	board.Remove(idOf("ann"))
	board.Remove(idOf("ann"))
	if board.Changes != 1 {
		t.Errorf("removed twice: got %d changes, want 1", board.Changes)
	}
}

func TestWhatAReaderHoldsIsApartFromTheBoard(t *testing.T) {
	ann, bob := official("ann"), official("bob")
	ann.School, bob.School = "North", "South"
	board := boardOf(newRules(ICPC), Staff, enter(ann), enter(bob))
	allLines(board)[0].Cells[0].Tries = 9
	if got := allLines(board)[0].Cells[0].Tries; got != 0 {
		t.Errorf("after a reader changed their line: got %d tries, want 0", got)
	}
	got := board.Schools()
	board.Remove(ann.ID)
	if want := []string{"North", "South"}; !slices.Equal(got, want) {
		t.Errorf("a list from before a row left: got %q, want %q", got, want)
	}
}

var schools = []string{"", "East", "North", "South", "West"}

// randomEntry draws from few values, so that ties are common.
func randomEntry(random *rand.Rand, user string) entry {
	verdicts := []result.Verdict{result.Accepted, result.Accepted, result.WrongAnswer, result.CompileError, ""}
	e := enter(official(user))
	e.School = schools[random.IntN(len(schools))]
	e.Official = random.IntN(4) > 0
	e.QualifiedEarlier = random.IntN(6) == 0
	for i := range random.Int64N(5) {
		problem := []int64{problemA, problemB, problemC}[random.IntN(3)]
		attempt := starred(1+random.IntN(2), problem, float64(50*random.IntN(4)))
		attempt.ID = 100*i + e.ID
		attempt.Verdict = verdicts[random.IntN(len(verdicts))]
		e.attempts = append(e.attempts, attempt)
	}
	return e
}

// reading is all that a board tells its readers.
type reading struct {
	Schools  string
	BySchool [][]Line // the first has every line
	Found    []bool
}

func read(board *Board, users []string) reading {
	r := reading{Schools: fmt.Sprintf("%q", board.Schools())}
	for _, school := range schools {
		lines, _ := board.Page(Filter{School: school}, 0, math.MaxInt)
		r.BySchool = append(r.BySchool, lines)
	}
	for _, user := range users {
		_, found := board.Find(idOf(user))
		r.Found = append(r.Found, found)
	}
	return r
}

var eightUsers = []string{"ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"}

func TestABoardAfterRandomChangesEqualsOneBuiltAfresh(t *testing.T) {
	for _, format := range Formats() {
		for seed := range uint64(5) {
			random := rand.New(rand.NewPCG(seed, 0))
			rules := newRules(format)
			rules.Qualify = int(seed)
			board := NewBoard(rules, nil)
			var entries []entry
			for step := range 100 {
				user := eightUsers[random.IntN(len(eightUsers))]
				entries = slices.DeleteFunc(entries, func(e entry) bool { return e.User == user })
				if random.IntN(4) == 0 {
					board.Remove(idOf(user))
				} else {
					e := randomEntry(random, user)
					entries = append(entries, e)
					board.Put(rules.Score(e.Participant, e.attempts, Staff))
				}
				got, want := read(board, eightUsers), read(boardOf(rules, Staff, entries...), eightUsers)
				if !reflect.DeepEqual(got, want) {
					t.Fatalf("%s, seed %d, step %d:\n got %+v\nwant %+v", format, seed, step, got, want)
				}
			}
		}
	}
}
