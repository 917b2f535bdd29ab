//go:build ignore

package main

func Puzzle(n, k int) int {
	total := n
	for n >= k {
		total += n / k
		n = n/k + n%k
	}
	return total
}
