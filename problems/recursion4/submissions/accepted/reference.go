//go:build ignore

package main

import "math/rand/v2"

func Puzzle(a []int, t int) int {
	if len(a) > 0 {
		return Puzzle(a[1:], t) + Puzzle(a[1:], t-a[0])
	}
	if t == 0 {
		return 1
	}
	return 0
}

// Generate asks for a sum that can be paid.
func Generate(r *rand.Rand, size int) ([]int, int) {
	a, t := make([]int, size), 0
	for i := range a {
		a[i] = 1 + r.IntN(2*size)
		t += a[i] * r.IntN(2)
	}
	return a, min(t, 60)
}
