//go:build ignore

package main

func Puzzle(s string) string {
	half := len(s) / 2
	return s[half:] + s[:half]
}
