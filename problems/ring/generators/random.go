//go:build ignore

// Random prints grids with walls scattered at random, from none to so many that
// the free cells fall apart into islands.
//
// Usage: random CASES MIN_SIDE MAX_SIDE SEED
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
)

func main() {
	args := numbers(4)
	cases, minSide, maxSide := args[0], args[1], args[2]
	r := rand.New(rand.NewPCG(uint64(args[3]), uint64(maxSide)))
	side := func() int { return minSide + r.IntN(maxSide-minSide+1) }
	wallPercents := []int{70, 40, 60, 78, 20, 50, 0}

	out := bufio.NewWriter(os.Stdout)
	for i := range cases {
		x, y, z, w := side(), side(), side(), side()
		if x*y*z*w == 1 {
			w = 2
		}
		cells := bytes.Repeat([]byte("."), x*y*z*w)
		for c := range cells {
			if r.IntN(100) < wallPercents[i%len(wallPercents)] {
				cells[c] = '#'
			}
		}
		ship := r.IntN(len(cells))
		ring := (ship + 1 + r.IntN(len(cells)-1)) % len(cells)
		cells[ship], cells[ring] = 'S', 'E'

		fmt.Fprintln(out, x, y, z, w)
		for line := range slices.Chunk(cells, w) {
			fmt.Fprintf(out, "%s\n", line)
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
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
