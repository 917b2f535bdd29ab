//go:build ignore

package main

import "math/rand/v2"

func Puzzle(g []string) []string {
	for range g {
		for r := range g[1:] {
			for c, x := range g[r] {
				if x == 'o' && g[r+1][c] == '.' {
					g[r] = g[r][:c] + "." + g[r][c+1:]
					g[r+1] = g[r+1][:c] + "o" + g[r+1][c+1:]
				}
			}
		}
	}
	return g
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
	const cells = "....oo#"
	g, width := make([]string, size), 1+r.IntN(min(size+2, 8))
	for i := range g {
		for range width {
			g[i] += string(cells[r.IntN(len(cells))])
		}
	}
	return g
}
