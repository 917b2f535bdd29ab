//go:build ignore

package main

import "math/rand/v2"

func Puzzle(g []string) []string {
	out := make([]string, len(g[0]))
	for _, row := range g {
		for c, x := range row {
			out[c] = string(x) + out[c]
		}
	}
	return out
}

func Valid(g []string) bool {
	for _, row := range g {
		if len(row) != len(g[0]) {
			return false
		}
	}
	return true
}

func Generate(r *rand.Rand, size int) []string {
	const cells = "abcdefghijklmnopqrstuvwxyz"
	g, width := make([]string, size), 1+r.IntN(min(size+2, 8))
	for i := range g {
		for range width {
			g[i] += string(cells[r.IntN(len(cells))])
		}
	}
	return g
}
