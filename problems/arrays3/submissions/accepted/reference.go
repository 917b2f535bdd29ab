//go:build ignore

package main

func Puzzle(a []int) []int {
	out := make([]int, len(a))
	for i, x := range a {
		for j := range i {
			if a[j] == x {
				out[i] = i - j
			}
		}
	}
	return out
}
