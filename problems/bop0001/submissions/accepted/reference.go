//go:build ignore

package main

func Puzzle(a []float64) []int {
	r := make([]int, len(a))
	for i, x := range a {
		for _, y := range a {
			if y < x {
				r[i]++
			}
		}
	}
	return r
}
