package main

func Puzzle(a []int) int {
	best, run := 0, 0
	for _, x := range a {
		run = max(run+x, 0)
		best = max(best, run)
	}
	return best
}
