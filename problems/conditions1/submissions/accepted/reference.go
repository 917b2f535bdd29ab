//go:build ignore

package main

func Puzzle(a, b int) string {
	if b-a > 2 {
		return "up"
	}
	if a-b > 2 {
		return "down"
	}
	return "steady"
}
