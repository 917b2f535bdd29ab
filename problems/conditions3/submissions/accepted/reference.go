//go:build ignore

package main

func Puzzle(a, b, c, d int) int {
	return max(0, min(b, d)-max(a, c))
}

func Valid(a, b, c, d int) bool {
	return a <= b && c <= d
}
