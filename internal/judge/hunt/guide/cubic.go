package guide

import "math"

// cubic is a polynomial of one variable: the factors of x choose 0, 1, 2 and 3.
type cubic [4]float64

func (c cubic) at(x float64) float64 {
	pairs := x * (x - 1) / 2
	return c[0] + c[1]*x + c[2]*pairs + c[3]*(pairs*(x-2)/3)
}

// roots gives up to two whole roots within a range, with NaN in the place of any that it lacks.
func (c cubic) roots(least, greatest float64) [2]float64 {
	roots := [2]float64{math.NaN(), math.NaN()}
	switch {
	case c[3] != 0:
		roots[0] = c.bisect(least, greatest)
	case c[2] != 0:
		linear := c[1] - c[2]/2
		discriminant := math.Sqrt(linear*linear - 2*c[2]*c[0])
		roots = [2]float64{(discriminant - linear) / c[2], (-discriminant - linear) / c[2]}
	default:
		roots[0] = -c[0] / c[1]
	}
	for i, root := range roots {
		roots[i] = math.Round(root)
		if isWhole := math.Abs(roots[i]-root) < 1e-7; !isWhole || root < least || root > greatest {
			roots[i] = math.NaN()
		}
	}
	return roots
}

// bisect finds a whole root if the sign at one end of the range is not that at the other.
func (c cubic) bisect(low, high float64) float64 {
	isRising := c.at(low) < c.at(high)
	if c.at(low)*c.at(high) > 0 || high-low > 1<<40 {
		return math.NaN()
	}
	for low < high {
		middle := math.Floor((low + high) / 2)
		if value := c.at(middle); value != 0 && (value < 0) == isRising {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if c.at(low) != 0 {
		return math.NaN()
	}
	return low
}
