//go:build ignore

package main

import "slices"

func Puzzle(a []float64) float64 {
	slices.Sort(a)
	return (a[len(a)/2] + a[(len(a)-1)/2]) / 2
}
