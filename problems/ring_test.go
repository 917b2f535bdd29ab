package problems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type point [4]int

func (p point) distance(q point) int {
	sum := 0
	for axis := range p {
		sum += abs(p[axis] - q[axis])
	}
	return sum
}

// A space is one case of The Ring.
type space struct {
	text       string
	open       []point
	ship, ring point
}

func randomSpace(r *rand.Rand) space {
	var size point
	cells := 0
	for cells < 2 {
		size = point{1 + r.IntN(4), 1 + r.IntN(4), 1 + r.IntN(4), 1 + r.IntN(4)}
		cells = size[0] * size[1] * size[2] * size[3]
	}
	ends := r.Perm(cells)
	wallPercent := 20 + r.IntN(50)

	var s space
	text := fmt.Appendln(nil, size[0], size[1], size[2], size[3])
	for i := range cells {
		var p point
		for axis, rest := 3, i; axis >= 0; axis-- {
			p[axis], rest = rest%size[axis], rest/size[axis]
		}
		symbol := byte('.')
		switch {
		case i == ends[0]:
			symbol, s.ship = 'S', p
		case i == ends[1]:
			symbol, s.ring = 'E', p
		case r.IntN(100) < wallPercent:
			symbol = '#'
		}
		if symbol != '#' {
			s.open = append(s.open, p)
		}
		text = append(text, symbol)
		if p[3] == size[3]-1 {
			text = append(text, '\n')
		}
	}
	s.text = string(text)
	return s
}

// relax finds the least time by improving estimates over all pairs of cells until
// none changes. It shares neither the queue nor the index arithmetic of the reference.
func (s space) relax() (seconds int, reached bool) {
	best := map[point]int{s.ship: 0}
	for changed := true; changed; {
		changed = false
		for _, from := range s.open {
			cost, ok := best[from]
			if !ok {
				continue
			}
			for _, to := range s.open {
				if from.distance(to) != 1 {
					continue
				}
				if old, ok := best[to]; !ok || cost+1 < old {
					best[to], changed = cost+1, true
				}
			}
		}
	}
	seconds, reached = best[s.ring]
	return seconds, reached
}

func TestRingReferenceAgreesWithRelaxation(t *testing.T) {
	program := reference(t, "ring")
	r := rand.New(rand.NewPCG(1, 0))
	spaces := make([]space, 900)
	for i := range spaces {
		spaces[i] = randomSpace(r)
	}

	seen := map[string]int{}
	for batch := range slices.Chunk(spaces, 30) {
		var input strings.Builder
		for _, s := range batch {
			input.WriteString(s.text)
		}
		got := strings.Fields(run(t, program, input.String()))
		if len(got) != len(batch) {
			t.Fatalf("got %d answers, want %d", len(got), len(batch))
		}
		for i, s := range batch {
			seconds, reached := s.relax()
			want := strconv.Itoa(seconds)
			switch {
			case !reached:
				want = "WTF"
				seen["no way"]++
			case seconds == 1:
				seen["one step"]++
			case seconds == s.ship.distance(s.ring):
				seen["direct"]++
			default:
				seen["detour"]++
			}
			if got[i] != want {
				t.Fatalf("got %s, want %s for\n%s", got[i], want, s.text)
			}
		}
	}
	checkCoverage(t, seen, "no way", "one step", "direct", "detour")
}

func TestRingValidatorRefusesBadInputs(t *testing.T) {
	checkRefused(t, "ring", []badInput{
		{"", "no cases"},
		{strings.Repeat("1 1 1 2\nSE\n", 31), "more than 30 cases"},
		{"0 1 1 2\n", "four sides"},
		{"1 1 1 2\r\nSE\r\n", "four sides"},
		{"1 1 1 2\nSE\n\n", "four sides"},
		{"1 1 1 31\nSE" + strings.Repeat(".", 29) + "\n", "over 30"},
		{"1 1 1 2\nSE", "1 lines of 2"},
		{"1 1 2 2\nS\nE..\n", "2 lines of 2"},
		{"1 1 1 3\nS\nE\n", "1 lines of 3"},
		{"1 1 1 2\nS.\n", "one S, one E"},
		{"1 1 1 3\nSES\n", "one S, one E"},
		{"1 1 1 3\nS*E\n", "one S, one E"},
	})
}
