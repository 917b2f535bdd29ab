//go:build ignore

package main

import "math/rand/v2"

func Puzzle(g [][]int) []int {
	out := g[0]
	for _, row := range g {
		for c, x := range row {
			out[c] = max(out[c], x)
		}
	}
	return out
}

func Valid(g [][]int) bool {
	for _, row := range g {
		if len(row) != len(g[0]) {
			return false
		}
	}
	return true
}

func Generate(r *rand.Rand, size int) [][]int {
	g, width := make([][]int, size), 1+r.IntN(min(size+2, 8))
	for i := range g {
		for range width {
			g[i] = append(g[i], r.IntN(100))
		}
	}
	return g
}
