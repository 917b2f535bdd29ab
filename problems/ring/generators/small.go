//go:build ignore

// Small prints one to three random grids whose sides grow with SIZE.
//
// Usage: small SIZE SEED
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
	args := numbers(2)
	size := args[0]
	r := rand.New(rand.NewPCG(uint64(args[1]), uint64(size)))
	side := func() int { return 1 + r.IntN(min(2+size/3, 30)) }

	out := bufio.NewWriter(os.Stdout)
	for range 1 + r.IntN(min(size, 3)) {
		x, y, z, w := side(), side(), side(), side()
		if x*y*z*w == 1 {
			w = 2
		}
		wallPercent := r.IntN(80)
		cells := bytes.Repeat([]byte("."), x*y*z*w)
		for c := range cells {
			if r.IntN(100) < wallPercent {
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
