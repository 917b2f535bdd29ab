//go:build ignore

package main

func Puzzle(g [][]bool) [][]int {
	out := make([][]int, len(g))
	for r, row := range g {
		for c, here := range row {
			n := 0
			for _, near := range g[max(r-1, 0):min(r+2, len(g))] {
				for _, mine := range near[max(c-1, 0):min(c+2, len(row))] {
					if mine {
						n++
					}
				}
			}
			if here {
				n = -1
			}
			out[r] = append(out[r], n)
		}
	}
	return out
}

func Valid(g [][]bool) bool {
	for _, row := range g {
		if len(row) != len(g[0]) {
			return false
		}
	}
	return true
}
