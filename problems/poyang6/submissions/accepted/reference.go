//go:build ignore

package main

func Puzzle(n int64, k int) int64 {
	for range k {
		var best int64
		for place := int64(1); place <= n; place *= 10 {
			best = max(best, n/place/10*place+n%place)
		}
		n = best
	}
	return n
}
