package hunt_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/testenv"
	"quarry/problems"
)

// game is a built puzzle and a slot to play it in.
type game struct {
	*testing.T
	*problem.Problem
	slot     *judge.Slot
	warnings string
}

func newSlot(t *testing.T) *judge.Slot { return testenv.Slot(t, testenv.Engine(t, "")) }

func build(t *testing.T, slot *judge.Slot, settings, secret string) (game, error) {
	p, warnings, err := testenv.Build(t, slot, testenv.Files(map[string]string{
		"problem.yaml": "uuid: u\nlimits: {time_limit: 0.5, memory: 128}", "quarry.yaml": "puzzle: {" + settings + "}",
		"submissions/accepted/reference.go": "package main\n" + secret,
	}))
	return game{t, p, slot, fmt.Sprint(warnings)}, err
}

func newGame(t *testing.T, slot *judge.Slot, settings, secret string) game {
	t.Helper()
	return testenv.Must(build(t, slot, settings, secret))(t)
}

func bundled(t *testing.T, slot *judge.Slot, slug string) game {
	files, _ := problems.Open(slug)
	p, _, err := testenv.Build(t, slot, files)
	testenv.Check(t, err)
	return game{T: t, Problem: p, slot: slot}
}

func (g game) play(want result.Verdict, language, source string) result.Report {
	g.Helper()
	r := testenv.Must(g.slot.Judge(g.Context(), g.Problem, judge.Submission{Language: language, Source: []byte(source)}))(g.T)
	if r.Verdict != want {
		cases, _ := json.Marshal(r.Cases)
		g.Errorf("got %s, want %s, for\n%.1500s\n%s%.1500s", r.Verdict, want, source, r.CompileLog, cases)
	}
	if len(r.Cases) == 0 {
		r.Cases = []puzzle.Case{{}}
	}
	return r
}

func (g game) first(r result.Report) string { return g.Puzzle.Call(r.Cases[0].Row) }

func TestTheContestsOwnRowsHold(t *testing.T) {
	t.Parallel()
	slot := newSlot(t)
	for slug, rows := range map[string]map[string][]string{
		"bop0001": {"[1,0,1,3]": {"[2.5,1,2.5,9]"}},
		"bop0002": {
			"1": {"[1]", "[1,1]", "[1,1,1]", "[1,1,1,1]", "[1,1,1,1,1]", "[1,2]", "[2,1]", "[3,1]", "[2,2,1]", "[2,1,1,1]", "[5,5,1,1,1]"},
			"2": {"[2]"}, "4": {"[4]", "[3,4,5,6]", "[4,4,4]"}, "7": {"[10,5]", "[5,10]", "[10,6]", "[13,4]", "[8,7]", "[4,14,7]"},
		},
		"bop0003": {
			`"12"`: {`0,0,2,6,[".#.....",".#.#.#.","...#.#."]`}, `"6"`: {`0,0,0,2,[".#.",".#.","..."]`},
			`"No path found!"`: {`0,0,5,8,[".........","####.####","...#.#...",".#...#.#.",".#...#.#.",".#...#.#."]`},
			"":                 {`0,0,0,1,[".#"]`, `0,0,0,0,[".",".."]`, `1,0,0,0,["."]`},
		},
		"bop0004": {`[""]`: {"0"}, `["(())","()()"]`: {"2"}},
	} {
		g := bundled(t, slot, slug)
		for want, inputs := range rows {
			for _, input := range inputs {
				var texts []json.RawMessage
				testenv.Check(t, json.Unmarshal([]byte("["+input+"]"), &texts))
				probe := testenv.Must(slot.Hunts().Probe(t.Context(), g.Problem, testenv.Must(g.Puzzle.ParseArgs(texts))(t)))(t)
				if string(probe.Row.Expected) != want || probe.Invalid != (want == "") {
					t.Errorf("%s of %s: got %+v, want %s", slug, input, probe, want)
				}
			}
		}
	}
}

func TestFaultsThatHideAreFoundAndShrunk(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: x, type: int}, {name: y, type: long},
		{name: a, type: "int[]", length: [0, 300], range: [-1000000, 1000000]}, {name: s, type: string, length: [0, 60]}]`,
		"func Puzzle(x int, y int64, a []int, s string) int { return 0 }")
	for condition, want := range map[string]string{
		"x == 987654321":                               `Puzzle(987654321, 0, [], "")`,
		"x == -0x7654321":                              `Puzzle(-124076833, 0, [], "")`,
		"x > 555000 && x < 555002":                     `Puzzle(555001, 0, [], "")`,
		"y == 1e9+7":                                   `Puzzle(0, 1000000007, [], "")`,
		"x*3+1 == 370369":                              `Puzzle(123456, 0, [], "")`,
		"y == 4242 && x == 1717":                       `Puzzle(1717, 4242, [], "")`,
		"x == 31337 && s == `open sesame`":             `Puzzle(31337, 0, [], "open sesame")`,
		"y == -1<<63":                                  `Puzzle(0, -9223372036854775808, [], "")`,
		`strings.Contains(s, "q\"Zx")`:                 `Puzzle(0, 0, [], "q\"Zx")`,
		"len(s) == 7 && s[3] == '%'":                   `Puzzle(0, 0, [], "aaa%aaa")`,
		"len(a) == 5 && a[2] == 77777":                 `Puzzle(0, 0, [0, 0, 77777, 0, 0], "")`,
		"slices.Equal(a, []int{31, 41, 59, 26})":       `Puzzle(0, 0, [31, 41, 59, 26], "")`,
		"slices.Contains(a, 90210) && x == 8675":       `Puzzle(8675, 0, [90210], "")`,
		"len(a) == 217":                                "",
		"len(a) > 99+99+99+2":                          "",
		"len(a) > 1 && a[0] == a[1] && a[0] > 1<<9<<9": "",
		"int64(x) == y+1 && x > 1<<9<<9":               "",
		"len(a) > 1<<5 && slices.IsSorted(a) && a[0] < a[1] && a[1] < 0": "",
	} {
		r := g.play(result.WrongAnswer, "go", `package main
			import ("slices"; "strings")
			var _, _ = slices.Max[[]int], strings.Count
			func Puzzle(x int, y int64, a []int, s string) int { if `+condition+` { return 1 }; return 0 }`)
		if got := g.first(r); want != "" && got != want {
			t.Errorf("%s: got %s, want %s", condition, got, want)
		}
	}
}

func TestTheSecretsBranchesAreReachedOrReported(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: x, type: int}, {name: y, type: int}]`, `
		func Puzzle(x, y int) int {
			if 5*x-y == 7654321 && y > 100000 {
				return 1
			}
			if x > 5 && x < 3 {
				return 2
			}
			return 0
		}`)
	g.play(result.WrongAnswer, "python", "def Puzzle(x, y): return 0")
	if strings.Count(g.warnings, "line ") != 1 || !strings.Contains(g.warnings, "line 7: no input was found that makes the condition true") {
		t.Errorf("got the warnings %s", g.warnings)
	}
}

func TestTheTableTeachesAndNeverChanges(t *testing.T) {
	t.Parallel()
	g := bundled(t, newSlot(t), "bop0002")
	r := g.play(result.WrongAnswer, "python", "def Puzzle(a): return sum(a) // len(a)")
	results, matches, midSized := map[string]bool{}, 0, 0
	for _, c := range r.Cases {
		if results[string(c.Expected)] = true; c.Match {
			matches++
		} else if strings.Count(string(c.Args[0]), ",") >= 2 {
			midSized++
		}
	}
	if g.first(r) != "Puzzle([3, 1])" && g.first(r) != "Puzzle([1, 3])" || len(results) < 6 || matches < 3 || midSized < 1 || len(r.Cases) > 12 ||
		!strings.Contains(fmt.Sprintf("%s", r.Cases[0].Args)+fmt.Sprintf("%s", g.Puzzle.Examples[0].Args), "[4,4,4]") {
		t.Errorf("got %d results, %d matches and %d mid-sized mismatches, first %s", len(results), matches, midSized, g.first(r))
	}
	again := bundled(t, newSlot(t), "bop0002").play(result.WrongAnswer, "python", "def Puzzle(xs):\n  # renamed\n  return sum(xs) // len(xs)")
	if !reflect.DeepEqual(again.Cases, r.Cases) || again.InputsTried != r.InputsTried {
		t.Errorf("another host shows %v, not %v", again.Cases, r.Cases)
	}
}

func TestAMarginOnAFloatingPointRootIsRefuted(t *testing.T) {
	t.Parallel()
	g := bundled(t, newSlot(t), "bop0002")
	for _, margin := range []string{"1e-4", "1e-6", "1e-9", "1e-12"} {
		g.play(result.WrongAnswer, "python", "import math\ndef Puzzle(a): return int(math.prod(a) ** (1 / len(a)) + "+margin+")")
	}
}

func TestATableOfEveryRowShownIsStillRefuted(t *testing.T) {
	t.Parallel()
	g, known := bundled(t, newSlot(t), "bop0002"), ""
	for range 21 {
		for _, c := range g.play(result.WrongAnswer, "python", "def Puzzle(a): return {"+known+"}.get(tuple(a), 0)").Cases {
			known += fmt.Sprintf("tuple(%s): %s, ", c.Args[0], c.Expected)
		}
	}
}

const oneInt = `returns: int, budget: 4, params: [{name: n, type: int, range: [0, 1000000]}]`

func TestThePlayersContainerHoldsNothingOfTheSecret(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: string, params: [{name: n, type: int}]`, `func Puzzle(n int) string { return "hush"+"hush-7" }`)
	r := g.play(result.WrongAnswer, "python", `
import glob, os
def Puzzle(n):
    paths = glob.glob("/program/*") + glob.glob("/tmp/*") + glob.glob("/proc/*/exe") + glob.glob("/proc/*/environ") + ["/dev/fd/4"]
    texts = [open(path, "rb").read() for path in paths if os.access(path, os.R_OK)]
    return f"{len(texts) > 3} {any(bytes(reversed(b'7-hsuh')) in text for text in texts)}"`)
	if got := string(r.Cases[0].Actual); got != `"True False"` {
		t.Errorf("whether it looked, and whether it found: %s %s", got, r.Cases[0].Error)
	}
}

func TestAnInputThatOnlyThePlayerBringsAndTheSecretFailsOnIsDropped(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, `import "crypto/sha1"
		func Puzzle(n int) int { var trap map[[20]byte]bool = map[[20]byte]bool{sha1.Sum([]byte{0xc3, 0xb1, 0x0b}): true}
			var empty []int
			for range map[bool]int{true: 1}[trap[sha1.Sum([]byte{byte(n), byte(n >> 8), byte(n >> 16)})]] { _ = empty[0] }
			return 0 }`)
	r := g.play(result.Accepted, "python", "def Puzzle(n): return int(n == 766403)")
	if len(r.SecretFailures) != 1 || !strings.Contains(r.SecretFailures[0], "Puzzle(766403): panic") {
		t.Errorf("got %q", r.SecretFailures)
	}
}

func TestTheSetterIsToldWhenInputsAreDroppedUntried(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, `import ("os"; "strconv")
		func Puzzle(n int) int {
			if map[string]bool{"x766402": true, "x766403": true, "x766404": true}["x"+strconv.Itoa(n)] { os.Exit(1) }
			return 0 }`)
	r := g.play(result.Accepted, "python", "def Puzzle(n): return 0 * 766403 * 555444")
	if len(r.SecretFailures) != 4 || !strings.Contains(r.SecretFailures[3], "dropped untried") {
		t.Errorf("got %q", r.SecretFailures)
	}
}

func TestASlowSecretDoesNotHoldUpTheTable(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), oneInt, "func Puzzle(n int) int { return n }")
	// The secret turns slow after the build. The player has no constants to ask it about.
	slow := "package main\nimport \"time\"\nfunc Puzzle(n int) int { for t := time.Now(); time.Since(t) < 300*time.Millisecond; {}; return n }"
	g.Secret.Reference = testenv.Must(g.slot.Hunts().Data.PutText(slow))(t)
	start := time.Now()
	g.play(result.WrongAnswer, "python", "def Puzzle(n): return n if len(str(n)) < sum([1, 1, 1, 1, 1, 1]) else 0")
	if took := time.Since(start); took > 25*time.Second {
		t.Errorf("the hunt took %v", took)
	}
}

func TestBadDefinitionsFailWithTheCauseAndTheInput(t *testing.T) {
	t.Parallel()
	slot := newSlot(t)
	const zero = "func Puzzle(n int) int { return 0 }\n"
	for _, c := range [][3]string{
		{`returns: float, params: [{name: n, type: int}]`, zero, `returns: unknown type "float"`},
		{`returns: int, params: [{name: n, type: "int[][][]"}]`, zero, "(n): unknown type"},
		{`returns: int, params: [{name: n, type: int, range: [5, 1]}]`, zero, "the domain is empty"},
		{`returns: int, params: [{name: n, type: int, range: [0, 1e10]}]`, zero, `"1e10" is not a number of that type`},
		{`returns: int, params: [{name: s, type: string, alphabet: ""}]`, zero, "the domain is empty"},
		{`returns: int, params: [{name: n, type: int, length: [0, 1]}]`, zero, "has no length"},
		{`returns: int, params: [{name: class, type: int}]`, zero, "reserved word"},
		{`returns: int, params: []`, zero, "1 to 20 parameters"},
		{oneInt + `, examples: [[-1]]`, zero, "examples[0]: n must have the range [0, 1000000]"},
		{oneInt + `, examples: [[3]]`, zero + "func Valid(n int) bool { return n != 3 }", "Valid refuses the example Puzzle(3)"},
		{oneInt, "func Puzzle(n int64) int { return 0 }", "must be in package main and have func Puzzle(n int) int"},
		{oneInt, zero + "func Valid(n int) bool { return false }", "Valid accepts none of the"},
		{oneInt, zero + "func Valid(n int) bool { return 1/(n-7) < 9 }", "fails on Puzzle(7): Valid: panic: runtime error: integer divide by zero (line 3)"},
		{oneInt, "func Puzzle(n int) int { return 1/(n-123) }", "fails on Puzzle(123): panic"},
		{oneInt, "func Puzzle(n int) int { for n == 77 {}; return 0 }", "fails on Puzzle(77): the program passed its time limit"},
		{oneInt, "func Puzzle(n int) int { return n/1000000<<31 }", "fails on Puzzle(1000000): it returned 2147483648"},
		{oneInt, "func Puzzle(n int) int { for k := range map[int]int{1: 1, 2: 2} { return k }; return 0 }", "is not deterministic: Puzzle("},
		{oneInt, "var calls int\nfunc Puzzle(n int) int { calls++; return calls }", "is not deterministic: Puzzle("},
		{oneInt, `import "math/rand/v2"` + "\n" + zero + "func Generate(r *rand.Rand, size int) int { return rand.IntN(99999) }", "Generate is not deterministic"},
	} {
		_, err := build(t, slot, c[0], c[1])
		if _, ok := errors.AsType[*result.FaultError](err); !ok || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want a fault with %q", err, c[2])
		}
	}
}
