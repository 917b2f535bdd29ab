//go:build ignore

package main

import "slices"

func Puzzle(n int) []string {
	byPairs := [][]string{{""}}
	for pairs := 1; pairs <= n; pairs++ {
		var all []string
		for inside := range pairs {
			for _, a := range byPairs[inside] {
				for _, b := range byPairs[pairs-1-inside] {
					all = append(all, "("+a+")"+b)
				}
			}
		}
		byPairs = append(byPairs, all)
	}
	return slices.Sorted(slices.Values(byPairs[n]))
}
