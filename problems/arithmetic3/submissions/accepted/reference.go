//go:build ignore

package main

func Puzzle(a, b int) int {
	return (a+b-1)%12 + 1
}
