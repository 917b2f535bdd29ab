//go:build ignore

package main

import "sort"

func Puzzle(a []float64) []int {
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	sort.Slice(order, func(i, j int) bool { return a[order[i]] < a[order[j]] })
	result := make([]int, len(a))
	for place, i := range order {
		if result[i] = place; place > 0 && a[order[place-1]] == a[i] {
			result[i] = result[order[place-1]]
		}
	}
	return result
}
