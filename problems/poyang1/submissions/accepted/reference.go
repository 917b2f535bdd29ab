//go:build ignore

package main

func Puzzle(s string, c rune) string {
	out := ""
	for _, x := range s {
		if x != ' ' {
			x = (x-'a'+c-'a')%26 + 'a'
		}
		out += string(x)
	}
	return out
}
