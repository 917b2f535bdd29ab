package main

import "slices"

func Puzzle(a []int) int { return slices.Max(a) - slices.Min(a) }
