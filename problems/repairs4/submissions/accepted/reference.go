//go:build ignore

package main

import "slices"

func Puzzle(a []int) []int {
	b := slices.Clone(a)
	for i := 1; i < len(a)-1; i++ {
		a[i] = (b[i-1] + b[i] + b[i+1]) / 3
	}
	return a
}
