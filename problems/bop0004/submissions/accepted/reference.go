//go:build ignore

package main

var out []string

func walk(s string, open, shut int) {
	if shut == 0 {
		out = append(out, s)
	}
	if open > 0 {
		walk(s+"(", open-1, shut)
	}
	if shut > open {
		walk(s+")", open, shut-1)
	}
}

func Puzzle(n int) []string {
	out = nil
	walk("", n, n)
	return out
}
