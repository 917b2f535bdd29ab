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

// A par of a few units is one call to a library, and says nothing of what the same idea takes to spell
// out. So whatever the par, these sizes earn their stars: a line of arithmetic, and a plain loop.
const (
	alwaysThreeStars = 16
	alwaysTwoStars   = 48
)

func threeStarLimit(par int) int { return max(par*8/5, alwaysThreeStars) }
func twoStarLimit(par int) int   { return max(par*12/5, alwaysTwoStars) }
