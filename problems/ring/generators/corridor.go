//go:build ignore

// Corridor prints full-size grids that hold one winding corridor, with over
// 100,000 steps between the ship and the ring.
//
// Usage: corridor CASES SEED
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

	out := bufio.NewWriter(os.Stdout)
	for range args[0] {
		strides := []int{1, side, side * side, side * side * side}
		r.Shuffle(len(strides), func(i, j int) { strides[i], strides[j] = strides[j], strides[i] })
		path := wind(strides)
		if r.IntN(2) == 0 {
			slices.Reverse(path)
		}
		cells := bytes.Repeat([]byte("#"), side*side*side*side)
		for _, c := range path {
			cells[c] = '.'
		}
		cells[path[r.IntN(1000)]], cells[path[len(path)-1]] = 'S', 'E'

		fmt.Fprintln(out, side, side, side, side)
		for line := range slices.Chunk(cells, side) {
			fmt.Fprintf(out, "%s\n", line)
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

// wind returns the cells of a path that never touches itself. Along each further
// axis it lays the path so far in every other layer, forwards and backwards by
// turns, and joins the copies by one cell in each layer between.
func wind(strides []int) []int {
	path := []int{0}
	for _, stride := range strides {
		var longer []int
		for layer := range side {
			if layer%2 == 1 {
				longer = append(longer, longer[len(longer)-1]+stride)
				continue
			}
			for _, c := range path {
				longer = append(longer, c+layer*stride)
			}
			slices.Reverse(path)
		}
		// A cell in the last layer would join nothing.
		path = longer[:len(longer)-1]
	}
	return path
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
