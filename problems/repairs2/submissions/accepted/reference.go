//go:build ignore

package main

func Puzzle(n int) int {
	count := 0
	for d := 1; d*d <= n; d++ {
		if n%d == 0 {
			count += 2
		}
		if d*d == n {
			count--
		}
	}
	return count
}
