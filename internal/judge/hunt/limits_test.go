package hunt_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/judge/hunt"
	"quarry/internal/testenv"
)

// refute wants a program found wrong. It asks for no table, since shrinking long inputs is slow.
func (g game) refute(language, source string) {
	g.Helper()
	h := g.slot.Hunts()
	toolchain := testenv.Must(h.Languages.Ready(g.Context(), h.Box, language))(g.T)
	compiled := testenv.Must(h.Compile(g.Context(), toolchain, g.Puzzle, source))(g.T)
	if compiled.Program == nil {
		g.Fatal(compiled.Log)
	}
	player := hunt.Player{Program: compiled.Program, Toolchain: toolchain, Source: source, NoTable: true}
	if o := testenv.Must(h.Run(g.Context(), g.Problem, player))(g.T); !o.Refuted {
		g.Errorf("after %d inputs, none refutes\n%s", o.Tried, source)
	}
}

func listOf(least, most int) string {
	return fmt.Sprintf(`returns: int, params: [{name: a, type: "int[]", length: [%d, %d], range: [0, 1000000]}]`, least, most)
}

// greatest returns a list's greatest item, or -1 on a condition.
func greatest(condition string) string {
	return "func Puzzle(a []int) (m int) { if " + condition + " { return -1 }; for _, x := range a { m = max(m, x) }; return }"
}

const plainGreatest = "package main\nfunc Puzzle(a []int) (m int) { for _, x := range a { m = max(m, x) }; return }"

func TestALongInputThatReachesABranchIsKept(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), listOf(0, 2000), greatest("len(a) > 500 && a[300]-a[400]-a[450] == 123457"))
	g.refute("go", plainGreatest)
}

func TestALargeConstantLeavesRoomForTheOthers(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), listOf(0, 100000), greatest("len(a) == 777"))
	g.refute("go", plainGreatest)
	for _, fault := range []string{"len(a) > 0 && a[0] == 654321", "len(a) == 4321"} {
		g.refute("go", "package main\nvar buf [100000]int\n"+greatest("len(a) == 777 || "+fault))
	}
}

func TestInputsThatAreAllLongFillTheSizeCap(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), listOf(1000, 1000), greatest("a[0] == 424242"))
	g.refute("go", plainGreatest)
	var kept int
	_, count, _ := strings.Cut(g.warnings, "only ")
	if _, err := fmt.Sscan(count, &kept); err != nil || kept < 5500 || kept > 5600 || !strings.Contains(g.warnings, "size cap of 48 MiB") {
		t.Errorf("got the warnings %s", g.warnings)
	}
}

func TestLargeResultsDoNotCutOffTheTopOfTheDomain(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: "int[]", params: [{name: n, type: int, range: [0, 5000]}]`, "func Puzzle(n int) []int { return make([]int, n) }")
	g.refute("go", "package main\nfunc Puzzle(n int) []int { return make([]int, 2<<2<<2<<2<<2<<2<<1)[:n] }")
	if !strings.Contains(g.warnings, "size cap of 48 MiB") {
		t.Errorf("got the warnings %s", g.warnings)
	}
}

func TestGenerateIsAskedForSizesUpToTheGreatest(t *testing.T) {
	t.Parallel()
	g := newGame(t, newSlot(t), `returns: int, params: [{name: g, type: "int[][]", length: [1, 200], inner_length: [1, 200], range: [0, 1000000]}]`, `
		import "math/rand/v2"
		func Puzzle(g [][]int) int { return len(g) }
		func Valid(g [][]int) bool {
			for i, row := range g { if len(row) != len(g) || i > 0 && row[0] != g[0][i] || row[i] != i { return false } }
			return true
		}
		func Generate(r *rand.Rand, n int) (g [][]int) {
			for i := range n {
				g = append(g, make([]int, n))
				for k := range i { g[i][k] = r.IntN(1000); g[k][i] = g[i][k] }
				g[i][i] = i
			}
			return g
		}`)
	for _, fault := range []string{"len(g) == 200", "101 < len(g) < 200"} {
		g.refute("python", "def Puzzle(g): return len(g) + ("+fault+")")
	}
	if strings.Contains(g.warnings, fmt.Sprint("a hunt wants ", hunt.MinInputs)) {
		t.Errorf("got the warnings %s", g.warnings)
	}
}
