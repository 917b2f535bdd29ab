//go:build ignore

// Open prints full-size cases that leave almost every cell possible at almost
// every time. In every other case the whole city is empty at the last time, so a
// depth-first search learns only at its deepest that no walk fits.
//
// Usage: open CASES SEED
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
)

const size, reports = 100, 100

func main() {
	args := numbers(2)
	r := rand.New(rand.NewPCG(uint64(args[1]), 0))

	out := bufio.NewWriter(os.Stdout)
	for i := range args[0] {
		fmt.Fprintf(out, "%d %d %d\n%d\n", size, size, size, reports)
		for range reports - 1 {
			left, top := 1+r.IntN(size), 1+r.IntN(size)
			fmt.Fprintln(out, 1+r.IntN(size), left, top, min(left+r.IntN(5), size), min(top+r.IntN(5), size))
		}
		fmt.Fprintln(out, size, 1, 1, size, size-i%2)
	}
	fmt.Fprintln(out, 0, 0, 0)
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
