//go:build ignore

package main

func Puzzle(x int) int {
	if x > 10 {
		return 5*x - 28
	}
	if x > 3 {
		return 2*x + 2
	}
	return 8
}
