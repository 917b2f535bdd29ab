package problems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type (
	cell   struct{ x, y int }
	report struct{ time, left, top, right, bottom int }
)

// A robbery is one case of Robbery.
type robbery struct {
	width, height, times int
	reports              []report
}

func randomRobbery(r *rand.Rand) robbery {
	c := robbery{width: 1 + r.IntN(4), height: 1 + r.IntN(4), times: 1 + r.IntN(5)}
	for range r.IntN(3*c.times + 1) {
		x1, x2 := 1+r.IntN(c.width), 1+r.IntN(c.width)
		y1, y2 := 1+r.IntN(c.height), 1+r.IntN(c.height)
		c.reports = append(c.reports, report{1 + r.IntN(c.times), min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)})
	}
	return c
}

func (c robbery) String() string {
	text := fmt.Appendf(nil, "%d %d %d\n%d\n", c.width, c.height, c.times, len(c.reports))
	for _, p := range c.reports {
		text = fmt.Appendln(text, p.time, p.left, p.top, p.right, p.bottom)
	}
	return string(text)
}

// allowed lists the cells that no report about the given time rules out.
func (c robbery) allowed(time int) []cell {
	var cells []cell
	for x := 1; x <= c.width; x++ {
		for y := 1; y <= c.height; y++ {
			if !slices.ContainsFunc(c.reports, func(p report) bool {
				return p.time == time && p.left <= x && x <= p.right && p.top <= y && y <= p.bottom
			}) {
				cells = append(cells, cell{x, y})
			}
		}
	}
	return cells
}

// walks lists every walk that fits the reports up to time end.
func (c robbery) walks(end int) [][]cell {
	if end == 0 {
		return [][]cell{nil}
	}
	var walks [][]cell
	allowed := c.allowed(end)
	for _, walk := range c.walks(end - 1) {
		for _, to := range allowed {
			if end == 1 || abs(walk[end-2].x-to.x)+abs(walk[end-2].y-to.y) <= 1 {
				walks = append(walks, append(slices.Clone(walk), to))
			}
		}
	}
	return walks
}

func agree(walks [][]cell, time int) bool {
	return !slices.ContainsFunc(walks, func(walk []cell) bool { return walk[time-1] != walks[0][time-1] })
}

// enumerate answers the case by comparing all its walks, and names the kind of answer.
func (c robbery) enumerate() (answer, kind string) {
	walks := c.walks(c.times)
	if len(walks) == 0 {
		kind = "cut off"
		for time := 1; time <= c.times; time++ {
			if len(c.allowed(time)) == 0 {
				kind = "city covered"
			}
		}
		return "The robber has escaped.", kind
	}

	var lines []string
	hindsight := false
	for time := 1; time <= c.times; time++ {
		if agree(walks, time) {
			at := walks[0][time-1]
			lines = append(lines, fmt.Sprintf("Time step %d: The robber has been at %d,%d.", time, at.x, at.y))
			hindsight = hindsight || !agree(c.walks(time), time)
		}
	}
	switch {
	case len(lines) == 0:
		return "Nothing known.", "nothing known"
	case hindsight:
		kind = "known in hindsight"
	case len(lines) == c.times:
		kind = "always known"
	default:
		kind = "sometimes known"
	}
	return strings.Join(lines, "\n"), kind
}

func TestRobberyReferenceAgreesWithEnumeration(t *testing.T) {
	program := reference(t, "robbery")
	r := rand.New(rand.NewPCG(1, 0))
	cases := make([]robbery, 5000)
	for i := range cases {
		cases[i] = randomRobbery(r)
	}

	seen := map[string]int{}
	for batch := range slices.Chunk(cases, 100) {
		var input strings.Builder
		for _, c := range batch {
			input.WriteString(c.String())
		}
		output := run(t, program, input.String()+"0 0 0\n")
		for i, c := range batch {
			answer, kind := c.enumerate()
			seen[kind]++
			var got string
			got, output, _ = strings.Cut(output, "\n\n")
			if want := fmt.Sprintf("Robbery #%d:\n%s", i+1, answer); got != want {
				t.Fatalf("got\n%s\nwant\n%s\nfor\n%s", got, want, c)
			}
		}
		if output != "" {
			t.Fatalf("got %q after the last case, want nothing", output)
		}
	}
	checkCoverage(t, seen, "city covered", "cut off", "nothing known", "sometimes known", "always known", "known in hindsight")
}

func TestRobberyValidatorRefusesBadInputs(t *testing.T) {
	const end = "0 0 0\n"
	checkRefused(t, "robbery", []badInput{
		{end, "no cases"},
		{"1 1 1\n0\n", "3 small integers"},
		{"01 1 1\n0\n" + end, "3 small integers"},
		{"1 1 1\n0\n" + end + "\n", "text follows"},
		{"1 0 1\n0\n" + end, "must be 1 to 100"},
		{"1 1 101\n0\n" + end, "must be 1 to 100"},
		{strings.Repeat("1 1 1\n0\n", 101) + end, "more than 100 cases"},
		{strings.Repeat("100 100 100\n0\n", 10) + "1 1 1\n0\n" + end, "the sum of"},
		{"1 1 1\n101\n" + strings.Repeat("1 1 1 1 1\n", 101) + end, "more than 100 reports"},
		{"2 2 2\n1\n" + end, "5 small integers"},
		{"2 2 2\n1\n3 1 1 1 1\n" + end, "ti <= t"},
		{"2 2 2\n1\n1 2 1 1 1\n" + end, "L <= R"},
		{"3 2 2\n1\n1 1 1 1 3\n" + end, "B <= H"},
	})
}
