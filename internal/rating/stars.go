package rating

// Stars rates an accepted program from one to three. A par of 0 means that the
// problem has none, and then every accepted program earns three.
func Stars(size, par int) int {
	switch {
	case par <= 0 || size <= threeStarLimit(par):
		return 3
	case size <= twoStarLimit(par):
		return 2
	}
	return 1
}

// NextStar returns the largest size that earns one star more than size does.
// It reports false when size already earns three.
func NextStar(size, par int) (maxSize int, ok bool) {
	switch Stars(size, par) {
	case 1:
		return twoStarLimit(par), true
	case 2:
		return threeStarLimit(par), true
	}
	return 0, false
}

// Points is the worth of an accepted program: weight is the problem's, and base
// is the contest's.
func Points(weight, base, stars int) int {
	return weight * (base + stars)
}

// The additive terms leave room on a one-line problem, where a ratio would not.
func threeStarLimit(par int) int { return max(par*8/5, par+4) }
func twoStarLimit(par int) int   { return max(par*12/5, par+10) }
