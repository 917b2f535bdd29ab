//go:build ignore

package main

import "math/rand/v2"

func Puzzle(x1, y1, x2, y2 int) int {
	switch {
	case x1 == x2 && y1 == y2:
		return 0
	case x1+y1 == x2+y2 || x1-y1 == x2-y2:
		return 1
	case (x1+y1+x2+y2)%2 == 0:
		return 2
	}
	return -1
}

// Generate puts the squares on one diagonal, or just off it.
func Generate(r *rand.Rand, size int) (int, int, int, int) {
	x, y, d := 1+r.IntN(4*size), 1+r.IntN(4*size), r.IntN(4*size)
	if r.IntN(2) == 0 {
		return x, y, x + d, y + d + r.IntN(3)
	}
	return x + d, y, x, y + d + r.IntN(3)
}
