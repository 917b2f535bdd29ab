//go:build ignore

package main

import "math/rand/v2"

func Puzzle(a []int) []int {
	out := make([]int, len(a))
	n, last := 0, 0
	for _, x := range a {
		if x == 0 {
			continue
		}
		if x == last {
			out[n-1] += x
			last = 0
		} else {
			out[n], last = x, x
			n++
		}
	}
	return out
}

// Generate draws on few values, so that many meet.
func Generate(r *rand.Rand, size int) []int {
	a, unit := make([]int, size), 1+r.IntN(size)
	for i := range a {
		a[i] = unit * []int{0, 1, 1, 2, 4}[r.IntN(5)]
	}
	return a
}
