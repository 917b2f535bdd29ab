//go:build ignore

package main

func Puzzle(a []int) int {
	best := 0
	for i := 1; i < len(a); i++ {
		best = max(best, a[i-1]+a[i])
	}
	return best
}
