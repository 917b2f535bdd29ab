//go:build ignore

package main

func Puzzle(n int) int {
	return n - n%100 + n%10*10 + n/10%10
}
