//go:build ignore

package main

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
