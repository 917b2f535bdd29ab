//go:build ignore

package main

func Puzzle(a, b int) int {
	return 2*(a+b) + 4
}
