//go:build ignore

// Open prints full-size grids with few walls, in which a breadth-first search
// visits almost every cell: the ship and the ring are near opposite corners, and
// every third ring is walled in.
//
// Usage: open CASES SEED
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

const side = 30

func main() {
	args := numbers(2)
	r := rand.New(rand.NewPCG(uint64(args[1]), 0))
	strides := []int{1, side, side * side, side * side * side}

	out := bufio.NewWriter(os.Stdout)
	for i := range args[0] {
		cells := bytes.Repeat([]byte("."), side*side*side*side)
		for range r.IntN(len(cells) / 50) {
			cells[r.IntN(len(cells))] = '#'
		}
		// The ring stays off the border, so that it has all eight neighbours.
		ship, ring := 0, 0
		for _, stride := range strides {
			from, to := r.IntN(3), side-2-r.IntN(3)
			if r.IntN(2) == 0 {
				from, to = side-1-from, side-1-to
			}
			ship += from * stride
			ring += to * stride
		}
		if i%3 == 2 {
			for _, stride := range strides {
				cells[ring-stride], cells[ring+stride] = '#', '#'
			}
		}
		cells[ship], cells[ring] = 'S', 'E'

		fmt.Fprintln(out, side, side, side, side)
		for line := range slices.Chunk(cells, side) {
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
