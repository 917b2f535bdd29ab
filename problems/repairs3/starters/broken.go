//go:build ignore

package main

func Puzzle(s string) bool {
	depth := 0
	for _, c := range s {
		if c == '(' {
			depth++
		} else {
			depth--
		}
	}
	return depth == 0
}
