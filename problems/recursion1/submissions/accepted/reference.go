//go:build ignore

package main

func Puzzle(a, b, n int) int {
	if n == 0 {
		return a
	}
	return Puzzle(b, a+b, n-1)
}
