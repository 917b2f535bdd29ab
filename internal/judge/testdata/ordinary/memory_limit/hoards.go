package main

import "slices"

func main() {
	for all := [][]int{}; ; {
		all = append(all, slices.Repeat([]int{1}, 100000))
	}
}
