//go:build ignore

package main

import "math/rand/v2"

func Puzzle(s string) string {
	out := ""
	for _, c := range s {
		if c != '<' {
			out += string(c)
		} else if out != "" {
			out = out[:len(out)-1]
		}
	}
	return out
}

// Generate presses one key far more often than chance would.
func Generate(r *rand.Rand, size int) string {
	keys, share := make([]byte, size), 2+r.IntN(3)
	for i := range keys {
		keys[i] = byte('a' + r.IntN(26))
		if r.IntN(share) == 0 {
			keys[i] = '<'
		}
	}
	return string(keys)
}
