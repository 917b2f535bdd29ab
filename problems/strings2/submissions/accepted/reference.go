//go:build ignore

package main

func Puzzle(s string) string {
	out, last := "", ' '
	for _, c := range s {
		if c != last {
			out += string(c)
		}
		last = c
	}
	return out
}
