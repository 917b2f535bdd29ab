package rating

import "testing"

func TestStarsAndTheNextOne(t *testing.T) {
	for _, c := range []struct{ size, par, stars, next int }{
		{35, 22, 3, 0}, {36, 22, 2, 35}, {52, 22, 2, 35}, {53, 22, 1, 52},
		{24, 15, 3, 0}, {25, 15, 2, 24}, {48, 15, 2, 24}, {49, 15, 1, 48},
		{16, 3, 3, 0}, {17, 3, 2, 16}, {48, 3, 2, 16}, {49, 3, 1, 48},
		{0, 5, 3, 0}, {9999, 0, 3, 0},
	} {
		if got := Stars(c.size, c.par); got != c.stars {
			t.Errorf("Stars(%d, %d) = %d, want %d", c.size, c.par, got, c.stars)
		}
		if got, ok := NextStar(c.size, c.par); got != c.next || ok != (c.stars < 3) {
			t.Errorf("NextStar(%d, %d) = %d, %t, want %d", c.size, c.par, got, ok, c.next)
		}
	}
}

func TestPoints(t *testing.T) {
	for _, c := range [][4]int{{7, 0, 1, 7}, {7, 0, 3, 21}, {2, 10, 2, 24}} {
		if got := Points(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("Points(%d, %d, %d) = %d, want %d", c[0], c[1], c[2], got, c[3])
		}
	}
}
