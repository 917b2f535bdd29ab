//go:build ignore

package main

import "math"

func Puzzle(a []int) int {
	s := 0.0
	for _, x := range a {
		s += math.Log(float64(x))
	}
	return int(math.Exp(s/float64(len(a))) + 1e-12)
}
