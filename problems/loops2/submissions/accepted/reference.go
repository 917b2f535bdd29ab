//go:build ignore

package main

import "math/rand/v2"

func Puzzle(n, k int) int {
	for n%k == 0 {
		n /= k
	}
	return n
}

// Generate makes multiples of a power of k.
func Generate(r *rand.Rand, size int) (int, int) {
	n, k := 1+r.IntN(size), 2+r.IntN(min(size, 99))
	for n*k <= 1000000000 && r.IntN(size+1) > 0 {
		n *= k
	}
	return n, k
}
