//go:build ignore

package main

import (
	"math/rand/v2"
	"strings"
)

func Puzzle(s, t string) string {
	for i := range s {
		if strings.HasPrefix(t, s[i:]) {
			return s[:i] + t
		}
	}
	return s + t
}

// Generate cuts both from one word, of few letters or of many.
func Generate(r *rand.Rand, size int) (string, string) {
	word, letters := make([]byte, size), []int{2, 3, 26}[r.IntN(3)]
	for i := range word {
		word[i] = byte('a' + r.IntN(letters))
	}
	from := r.IntN(size)
	to := from + 1 + r.IntN(size-from)
	return string(word[:to]), string(word[from:])
}
