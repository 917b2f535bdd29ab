//go:build ignore

package main

import "math/rand/v2"

func Puzzle(a, b, c int) string {
	longest := max(a, b, c)
	spare := a*a + b*b + c*c - 2*longest*longest
	switch {
	case a+b+c <= 2*longest:
		return "none"
	case spare > 0:
		return "sharp"
	case spare < 0:
		return "blunt"
	}
	return "square"
}

// Generate makes right triangles, which chance seldom does, and some that miss by one.
func Generate(r *rand.Rand, size int) (int, int, int) {
	n := 1 + r.IntN(1+size/3)
	m := n + 1 + r.IntN(1+size/3)
	sides := []int{m*m - n*n, 2 * m * n, m*m + n*n}
	sides[r.IntN(3)] += r.IntN(2)
	order := r.Perm(3)
	return sides[order[0]], sides[order[1]], sides[order[2]]
}
