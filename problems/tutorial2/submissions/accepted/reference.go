//go:build ignore

package main

func Puzzle(a []int) int {
	sum := 0
	for _, x := range a {
		sum += max(x, -x)
	}
	return sum
}
