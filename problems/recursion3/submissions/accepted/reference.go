//go:build ignore

package main

func Puzzle(a, b int) int {
	if a == b {
		return 1
	}
	return 1 + Puzzle(max(a-b, b-a), min(a, b))
}
