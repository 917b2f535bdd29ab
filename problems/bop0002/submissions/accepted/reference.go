//go:build ignore

package main

import "math/rand/v2"

// Puzzle stays in integers, where the result is exact: 100 to the 8th fits in 64 bits.
func Puzzle(a []int) int {
	for root := 100; ; root-- {
		p := 1
		for _, x := range a {
			p *= x
		}
		for range a {
			p /= root
		}
		if p > 0 {
			return root
		}
	}
}

// Generate makes lists whose product is just below a power. Their mean is just below a whole number,
// so a program that adds a margin to a floating-point root rounds them up.
func Generate(r *rand.Rand, size int) []int {
	if size < 7 || r.IntN(2) == 0 {
		return search(r, size)
	}
	misses := [][]int{ // each with how far its mean is below a whole number
		{73, 80, 91},                      // 5.1e-5
		{58, 74, 76, 97},                  // 5.9e-7
		{52, 74, 82, 90},                  // 6.4e-7
		{61, 79, 79, 79, 90},              // 2.7e-7
		{41, 79, 84, 89, 98},              // 1.9e-8
		{1, 57, 67, 84, 86, 93},           // 2.4e-9
		{5, 31, 37, 43, 91, 97},           // 2.8e-9
		{1, 15, 74, 86, 91, 93, 97},       // 2.4e-9
		{38, 76, 76, 82, 82, 89, 96, 98},  // 1.3e-9
		{11, 13, 79, 86, 87, 91, 94, 100}, // 7.0e-10
		{29, 53, 61, 62, 79, 83, 88, 95},  // 5.3e-10
		{22, 82, 83, 85, 87, 91, 92, 97},  // 1.6e-13, the least in the domain
	}
	a := misses[r.IntN(len(misses))]
	r.Shuffle(len(a), func(i, k int) { a[i], a[k] = a[k], a[i] })
	return a
}

// search returns the nearest miss among some random lists. Short ones hold small numbers, since
// tables show them.
func search(r *rand.Rand, size int) (best []int) {
	nearest := 0.0
	for range 30 {
		a, product := make([]int, size), 1
		for i := range a {
			a[i] = 1 + r.IntN(min(100, 2*size*size))
			product *= a[i]
		}
		above, power := Puzzle(a)+1, 1
		for range a {
			power *= above
		}
		if ratio := float64(product) / float64(power); ratio > nearest {
			best, nearest = a, ratio
		}
	}
	return best
}
