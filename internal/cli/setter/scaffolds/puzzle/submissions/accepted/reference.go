//go:build ignore

package main

import "slices"

// Puzzle is the secret. It may be joined by Valid, a precondition, and Generate.
func Puzzle(a []int) int {
	return slices.Max(a) - slices.Min(a)
}
