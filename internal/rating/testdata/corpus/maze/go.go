package main

import "fmt"

func Puzzle(r1, c1, r2, c2 int, g []string) string {
	var seen [12][12]bool
	for q := [][]int{{r1, c1, 0}}; len(q) > 0; q = q[1:] {
		r, c, d := q[0][0], q[0][1], q[0][2]
		if r == r2 && c == c2 {
			return fmt.Sprint(d)
		}
		if r >= 0 && c >= 0 && r < len(g) && c < len(g[0]) && g[r][c] == '.' && !seen[r][c] {
			seen[r][c] = true
			d++
			q = append(q, [][]int{{r + 1, c, d}, {r - 1, c, d}, {r, c + 1, d}, {r, c - 1, d}}...)
		}
	}
	return "No path found!"
}
