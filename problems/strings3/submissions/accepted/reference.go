//go:build ignore

package main

import "strings"

func Puzzle(s, t string) string {
	out := ""
	for _, c := range s {
		if !strings.ContainsRune(t, c) {
			c = '-'
		}
		out += string(c)
	}
	return out
}
