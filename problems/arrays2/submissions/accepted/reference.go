//go:build ignore

package main

func Puzzle(a []int) int {
	best, lowest := 0, a[0]
	for _, x := range a {
		lowest = min(lowest, x)
		best = max(best, x-lowest)
	}
	return best
}
