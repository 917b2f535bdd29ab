package hunt_test

import (
	"slices"
	"strings"
	"testing"
)

func TestAutomaticExamplesAreSmallAndDifferInTheirResults(t *testing.T) {
	t.Parallel()
	slot := newSlot(t)
	const (
		text    = `params: [{name: s, type: string, length: [4, 50]}]`
		numbers = `params: [{name: a, type: "int[]", length: [5, 200], range: [-1000000, 1000000]}]`
	)
	for _, c := range []struct {
		name, settings, secret string
		results                int // distinct among the four rows
		longest                int // of the calls
	}{
		{"words", "returns: int, " + text,
			`import "strings"; func Puzzle(s string) int { return len(strings.Fields(s)) }`, 4, 20},
		{"palindromes", "returns: bool, " + text,
			`func Puzzle(s string) bool { for i := range s { if s[i] != s[len(s)-1-i] { return false } }; return true }`, 2, 20},
		{"sorted", "returns: bool, " + numbers,
			`import "slices"; func Puzzle(a []int) bool { return slices.IsSorted(a) }`, 2, 40},
		{"large items", "returns: int, " + numbers,
			`func Puzzle(a []int) (n int) { for _, x := range a { if x > 5000 { n++ } }; return }`, 4, 45},
		{"only long lists", "returns: bool, " + numbers, `func Puzzle(a []int) bool { return len(a) > 90 }`, 2, 400},
		{"rare in a listed domain", "returns: bool, params: [{name: n, type: int, range: [1, 9000]}]",
			`func Puzzle(n int) bool { return n%4000 == 3999 }`, 2, 12},
		{"wide range", "returns: long, params: [{name: n, type: long}, {name: m, type: int, range: [-2000000000, 5]}]",
			`func Puzzle(n int64, m int) int64 { return n/2 + int64(m) }`, 4, 16},
		{"millions", "returns: int, params: [{name: n, type: int}]", `func Puzzle(n int) int { return n / 1000000 }`, 4, 16},
		{"long minimum", `returns: int, params: [{name: a, type: "int[]", length: [50, 60], range: [0, 1000000]}]`,
			`func Puzzle(a []int) int { return a[3] + a[40] }`, 4, 200},
		{"narrow doubles", "returns: double, params: [{name: x, type: double, range: [0, 1]}]",
			`func Puzzle(x float64) float64 { return x * x }`, 4, 12},
		{"doubles within the tolerance", "returns: double, params: [{name: x, type: double}]",
			`func Puzzle(x float64) float64 { return x / 1e9 }`, 4, 16},
		{"grid", `returns: int, params: [{name: g, type: "string[]", length: [1, 30], inner_length: [1, 30], alphabet: ".#"}]`,
			`import "strings"; func Puzzle(g []string) (n int) { for _, r := range g { if !strings.Contains(r, ".") { n++ } }; return }`, 4, 40},
		{"after the setter's", `returns: bool, examples: [[1], [3]], params: [{name: n, type: int}]`,
			`func Puzzle(n int) bool { return n%16 == 0 }`, 2, 11},
	} {
		g := newGame(t, slot, c.settings, c.secret)
		var rows []string
		uses := map[string]int{}
		for _, row := range g.Puzzle.Examples {
			call := g.Puzzle.Call(row)
			if len(call) > c.longest {
				t.Errorf("%s: %s is longer than %d characters", c.name, call, c.longest)
			}
			rows = append(rows, call+" = "+string(row.Expected))
			uses[string(row.Expected)]++
		}
		isUneven := c.longest < 100 && uses["true"] != uses["false"]
		if len(slices.Compact(slices.Sorted(slices.Values(rows)))) != 4 || len(uses) != c.results || isUneven {
			t.Errorf("%s: want four rows that share %d results evenly, got\n%s", c.name, c.results, strings.Join(rows, "\n"))
		}
	}
}
