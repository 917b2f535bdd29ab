//go:build ignore

package main

import "strconv"

func Puzzle(r1, c1, r2, c2 int, g []string) string {
	var best [12][12]int // one more than the steps, and 0 for a cell not reached
	var walk func(r, c, d int)
	walk = func(r, c, d int) {
		if r < 0 || c < 0 || r >= len(g) || c >= len(g[r]) || g[r][c] == '#' || best[r][c] != 0 && best[r][c] <= d {
			return
		}
		best[r][c] = d
		walk(r+1, c, d+1)
		walk(r, c+1, d+1)
		walk(r-1, c, d+1)
		walk(r, c-1, d+1)
	}
	if walk(r1, c1, 1); best[r2][c2] == 0 {
		return "No path found!"
	}
	return strconv.Itoa(best[r2][c2] - 1)
}
