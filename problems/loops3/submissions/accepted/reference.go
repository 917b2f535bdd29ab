//go:build ignore

package main

func Puzzle(n int) int {
	product := 1
	for ; n > 0; n /= 10 {
		product *= max(n%10, 1)
	}
	return product
}
