//go:build ignore

package main

func Puzzle(a []int, flag bool) []bool {
	seen, top := make([]bool, len(a)), 0
	for i := range a {
		if flag {
			i = len(a) - 1 - i
		}
		seen[i] = a[i] > top
		top = max(top, a[i])
	}
	return seen
}
