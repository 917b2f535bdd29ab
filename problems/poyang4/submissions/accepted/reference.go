//go:build ignore

package main

func Puzzle(g [][]int) (out []int) {
	r, c, down, right := 0, 0, 0, 1
	for range len(g) * len(g[0]) {
		out = append(out, g[r][c])
		g[r][c] = -1
		if i, j := r+down, c+right; i == len(g) || j < 0 || j == len(g[0]) || g[i][j] < 0 {
			down, right = right, -down
		}
		r, c = r+down, c+right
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
