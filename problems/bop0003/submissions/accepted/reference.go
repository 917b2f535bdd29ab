//go:build ignore

package main

import (
	"fmt"
	"math/rand/v2"
)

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

func Valid(r1, c1, r2, c2 int, g []string) bool {
	for _, row := range g {
		if len(row) != len(g[0]) {
			return false
		}
	}
	open := func(r, c int) bool { return r < len(g) && c < len(g[0]) && g[r][c] == '.' }
	return open(r1, c1) && open(r2, c2)
}

// Generate scatters walls, or digs one winding corridor through solid rock for the longest paths.
func Generate(r *rand.Rand, size int) (int, int, int, int, []string) {
	height, width := size, 1+r.IntN(min(size+2, 12))
	if r.IntN(2) == 0 {
		height, width = width, height
	}
	walls, corridor := r.IntN(50), r.IntN(4) == 0
	cells := make([][]byte, height)
	for i := range cells {
		for range width {
			if corridor || r.IntN(100) < walls {
				cells[i] = append(cells[i], '#')
			} else {
				cells[i] = append(cells[i], '.')
			}
		}
	}
	r1, c1, r2, c2 := r.IntN(height), r.IntN(width), r.IntN(height), r.IntN(width)
	cells[r1][c1] = '.'
	if corridor {
		r2, c2, _ = dig(r, cells, r1, c1)
	}
	cells[r2][c2] = '.'
	g := make([]string, height)
	for i := range g {
		g[i] = string(cells[i])
	}
	return r1, c1, r2, c2, g
}

// dig returns the farthest cell that it opened.
func dig(r *rand.Rand, cells [][]byte, row, column int) (farRow, farColumn, distance int) {
	farRow, farColumn = row, column
	for _, k := range r.Perm(4) {
		down, right := []int{1, -1, 0, 0}[k], []int{0, 0, 1, -1}[k]
		i, j := row+2*down, column+2*right
		if i >= 0 && j >= 0 && i < len(cells) && j < len(cells[0]) && cells[i][j] == '#' {
			cells[row+down][column+right], cells[i][j] = '.', '.'
			if i, j, d := dig(r, cells, i, j); d+2 > distance {
				farRow, farColumn, distance = i, j, d+2
			}
		}
	}
	return farRow, farColumn, distance
}
