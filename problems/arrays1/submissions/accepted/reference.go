//go:build ignore

package main

func Puzzle(a []int) (out []int) {
	for i, x := range a[1:] {
		out = append(out, x-a[i])
	}
	return out
}
