//go:build ignore

package main

import "math/rand/v2"

func Puzzle(g []string) int {
	fence := 0
	for r, row := range g {
		for c, x := range row {
			if x == '#' {
				fence += 4
				if r > 0 && g[r-1][c] == '#' {
					fence -= 2
				}
				if c > 0 && row[c-1] == '#' {
					fence -= 2
				}
			}
		}
	}
	return fence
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
	const cells = ".#"
	g, width := make([]string, size), 1+r.IntN(min(size+2, 8))
	for i := range g {
		for range width {
			g[i] += string(cells[r.IntN(len(cells))])
		}
	}
	return g
}
