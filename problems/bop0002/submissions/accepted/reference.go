//go:build ignore

package main

// Puzzle stays in integers, where the result is exact: 100 to the 8th fits in 64 bits.
func Puzzle(a []int) int {
	for root := 100; ; root-- {
		p := 1
		for _, x := range a {
			p *= x
		}
		for range a {
			p /= root
		}
		if p > 0 {
			return root
		}
	}
}
