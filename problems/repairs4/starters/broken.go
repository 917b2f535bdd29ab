//go:build ignore

package main

func Puzzle(a []int) []int {
	for i := 1; i < len(a)-1; i++ {
		a[i] = (a[i-1] + a[i] + a[i+1]) / 3
	}
	return a
}
