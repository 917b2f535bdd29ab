//go:build ignore

// Chase prints cases built around a walk of straight runs. Random rectangles
// would seldom reveal anything, so most reports rule out all that lies on one
// side of the robber where he turns. In every fourth case the walk jumps a cell
// too far, which can leave no walk that fits.
//
// Usage: chase CASES MIN_SIZE MAX_SIZE SEED
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
)

const maxReports = 100

type report struct{ time, left, top, right, bottom int }

func main() {
	args := numbers(4)
	cases, minSize, maxSize := args[0], args[1], args[2]
	r := rand.New(rand.NewPCG(uint64(args[3]), uint64(maxSize)))
	size := func() int { return minSize + r.IntN(maxSize-minSize+1) }

	out := bufio.NewWriter(os.Stdout)
	for i := range cases {
		width, height, times := size(), size(), size()
		reports := chase(r, width, height, times, i%4 == 3)
		r.Shuffle(len(reports), func(i, j int) { reports[i], reports[j] = reports[j], reports[i] })
		reports = reports[:min(len(reports), maxReports)]
		fmt.Fprintf(out, "%d %d %d\n%d\n", width, height, times, len(reports))
		for _, p := range reports {
			fmt.Fprintln(out, p.time, p.left, p.top, p.right, p.bottom)
		}
	}
	fmt.Fprintln(out, 0, 0, 0)
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func chase(r *rand.Rand, width, height, times int, jump bool) []report {
	moves := [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}}
	x, y := 1+r.IntN(width), 1+r.IntN(height)
	missPercent := 15 * r.IntN(4)
	jumpTime := 1 + r.IntN(times)

	var reports []report
	var move [2]int
	turnTime := 1
	for time := 1; time <= times; time++ {
		stride := 1
		if jump && time == jumpTime {
			stride = 2
		}
		x = min(max(x+stride*move[0], 1), width)
		y = min(max(y+stride*move[1], 1), height)

		if time == turnTime || time == times {
			for _, side := range []report{
				{time, 1, 1, x - 1, height},
				{time, x + 1, 1, width, height},
				{time, 1, 1, width, y - 1},
				{time, 1, y + 1, width, height},
			} {
				if side.left <= side.right && side.top <= side.bottom && r.IntN(100) >= missPercent {
					reports = append(reports, side)
				}
			}
			move = moves[r.IntN(len(moves))]
			turnTime += 1 + r.IntN(2+times/8)
		}

		if r.IntN(3) == 0 {
			left, top := 1+r.IntN(width), 1+r.IntN(height)
			right, bottom := left+r.IntN(width-left+1), top+r.IntN(height-top+1)
			if x < left || x > right || y < top || y > bottom {
				reports = append(reports, report{time, left, top, right, bottom})
			}
		}
	}
	return reports
}

// numbers returns the command's arguments, which must be count integers.
func numbers(count int) []int {
	if len(os.Args) != count+1 {
		log.Fatalf("got %d arguments, want %d", len(os.Args)-1, count)
	}
	values := make([]int, count)
	for i, arg := range os.Args[1:] {
		var err error
		if values[i], err = strconv.Atoi(arg); err != nil {
			log.Fatal(err)
		}
	}
	return values
}
