//go:build ignore

package main

import "math/rand/v2"

func Puzzle(s string) bool {
	depth := 0
	for _, c := range s {
		if c == '(' {
			depth++
		} else {
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return depth == 0
}

// Generate makes a balanced string, and half the time swaps two of its characters.
func Generate(r *rand.Rand, size int) string {
	s := ""
	for range (size + 1) / 2 {
		at := r.IntN(len(s) + 1)
		s = s[:at] + "()" + s[at:]
	}
	b := []byte(s)
	if r.IntN(2) == 0 {
		i, j := r.IntN(len(b)), r.IntN(len(b))
		b[i], b[j] = b[j], b[i]
	}
	return string(b)
}
