//go:build ignore

package main

func Puzzle(x int) int {
	return 2*x + 1
}
