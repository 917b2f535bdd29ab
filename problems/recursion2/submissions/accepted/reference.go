//go:build ignore

package main

func Puzzle(s string) string {
	if s == "" {
		return s
	}
	last := len(s) - 1
	side := Puzzle(s[:last])
	return side + s[last:] + side
}
