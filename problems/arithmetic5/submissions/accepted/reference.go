//go:build ignore

package main

func Puzzle(a, b int) int {
	return ((b/100-a/100)*60 + b%100 - a%100 + 1440) % 1440
}

func Valid(a, b int) bool {
	return a%100 < 60 && b%100 < 60
}
