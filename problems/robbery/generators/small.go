//go:build ignore

// Small prints one to three cases of random reports, in cities that grow with SIZE.
//
// Usage: small SIZE SEED
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
)

func main() {
	args := numbers(2)
	size := args[0]
	r := rand.New(rand.NewPCG(uint64(args[1]), uint64(size)))
	side := func() int { return 1 + r.IntN(min(2+size/3, 100)) }
	span := func(n int) (int, int) {
		a, b := 1+r.IntN(n), 1+r.IntN(n)
		return min(a, b), max(a, b)
	}

	out := bufio.NewWriter(os.Stdout)
	for range 1 + r.IntN(min(size, 3)) {
		width, height, times := side(), side(), side()
		reports := r.IntN(min(times*(width+height), 100) + 1)
		fmt.Fprintf(out, "%d %d %d\n%d\n", width, height, times, reports)
		for range reports {
			left, right := span(width)
			top, bottom := span(height)
			fmt.Fprintln(out, 1+r.IntN(times), left, top, right, bottom)
		}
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
