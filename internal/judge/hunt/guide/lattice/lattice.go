// Package lattice solves one linear equation in integers, perhaps to a modulus, in small numbers.
//
// The unknowns are how far to go in each of some directions. Each direction becomes a row: its steps, and
// then its slope times a very large weight. Reducing the rows by the method of Lenstra, Lenstra and Lovász
// leaves short ones with no slope, and one with the least slope there is. Rounding a wanted point to them,
// as Babai does, gives a solution near it. All arithmetic is exact, so every host gets the same result.
package lattice

import (
	"math/big"
	"slices"
)

// Equation says how a value changes along directions, which must be independent.
type Equation struct {
	Directions [][]int64
	Slopes     []*big.Int // for each direction
	Modulus    *big.Int   // or nil
	// Weights say what a step costs in each coordinate. They are positive.
	Weights []int64
}

// Lattice is an equation whose rows have been reduced.
type Lattice struct {
	weights []int64
	heavy   *big.Int // the weight of the slope
	rows    []row
	// gram[i] is the determinant of the Gram matrix of the first i rows.
	gram []*big.Int
}

// row is a vector, with its Gram-Schmidt coefficients on the earlier rows, each scaled to an integer.
type row struct {
	entries []*big.Int
	onto    []*big.Int
}

// Reduce reports false if the directions are not independent.
func Reduce(e Equation) (*Lattice, bool) {
	l := &Lattice{weights: e.Weights, heavy: new(big.Int).Lsh(big.NewInt(slices.Max(e.Weights)), 72)}
	l.gram = []*big.Int{big.NewInt(1)}
	var vectors [][]*big.Int
	for i, direction := range e.Directions {
		vectors = append(vectors, l.weigh(direction, e.Slopes[i]))
	}
	if e.Modulus != nil {
		vectors = append(vectors, l.weigh(make([]int64, len(e.Weights)), e.Modulus))
	}
	for _, vector := range vectors {
		r, determinant := l.project(vector)
		if determinant.Sign() == 0 {
			return nil, false
		}
		l.rows = append(l.rows, r)
		l.gram = append(l.gram, determinant)
		l.settle()
	}
	return l, true
}

func (l *Lattice) weigh(steps []int64, slope *big.Int) []*big.Int {
	entries := make([]*big.Int, 0, len(steps)+1)
	for i, step := range steps {
		entries = append(entries, product(big.NewInt(step), big.NewInt(l.weights[i])))
	}
	return append(entries, product(slope, l.heavy))
}

// steps undoes weigh. It reports false if a step is too long for an int64.
func (l *Lattice) steps(entries []*big.Int) ([]int64, bool) {
	steps := make([]int64, len(l.weights))
	for i, weight := range l.weights {
		step := new(big.Int).Quo(entries[i], big.NewInt(weight))
		if step.BitLen() > 62 {
			return nil, false
		}
		steps[i] = step.Int64()
	}
	return steps, true
}

// Level lists short directions along which the value does not change.
func (l *Lattice) Level() [][]int64 {
	var directions [][]int64
	for _, r := range l.rows {
		if steps, fits := l.steps(r.entries); fits && r.entries[len(steps)].Sign() == 0 {
			directions = append(directions, steps)
		}
	}
	return directions
}

// Solve returns a move that changes the value by as nearly so much as any can, and is near to another move. It
// reports false if the move is too long for an int64.
func (l *Lattice) Solve(change *big.Int, near []int64) ([]int64, bool) {
	wanted := l.weigh(near, change)
	rest, _ := l.project(l.weigh(near, change))
	for i := range slices.Backward(l.rows) {
		l.shorten(rest, i)
	}
	for i, entry := range wanted {
		entry.Sub(entry, rest.entries[i])
	}
	return l.steps(wanted)
}

// project makes a vector a row to follow the others, and returns the Gram determinant that it would have.
func (l *Lattice) project(entries []*big.Int) (row, *big.Int) {
	r := row{entries: entries}
	coefficient := func(other row) *big.Int {
		u := dot(entries, other.entries)
		for i, onto := range other.onto {
			u.Mul(u, l.gram[i+1]).Sub(u, product(r.onto[i], onto)).Quo(u, l.gram[i])
		}
		return u
	}
	for _, earlier := range l.rows {
		r.onto = append(r.onto, coefficient(earlier))
	}
	return r, coefficient(r)
}

// settle reduces the rows again after one has been added.
func (l *Lattice) settle() {
	for k := max(1, len(l.rows)-1); k < len(l.rows); {
		l.shorten(l.rows[k], k-1)
		if l.isOutOfOrder(k) {
			l.swap(k)
			k = max(1, k-1)
			continue
		}
		for i := k - 2; i >= 0; i-- {
			l.shorten(l.rows[k], i)
		}
		k++
	}
}

// shorten takes from a row the multiple of row i that leaves it shortest.
func (l *Lattice) shorten(r row, i int) {
	times := new(big.Int).Lsh(r.onto[i], 1)
	if times.CmpAbs(l.gram[i+1]) <= 0 {
		return
	}
	times.Add(times, l.gram[i+1]).Div(times, l.gram[i+1]).Rsh(times, 1)
	var part big.Int
	for k, entry := range l.rows[i].entries {
		r.entries[k].Sub(r.entries[k], part.Mul(times, entry))
	}
	for k, onto := range l.rows[i].onto {
		r.onto[k].Sub(r.onto[k], part.Mul(times, onto))
	}
	r.onto[i].Sub(r.onto[i], part.Mul(times, l.gram[i+1]))
}

// swappedGram is gram[k], times what gram[k] would be if rows k-1 and k changed places.
func (l *Lattice) swappedGram(k int) *big.Int {
	onto := l.rows[k].onto[k-1]
	sum := product(l.gram[k-1], l.gram[k+1])
	return sum.Add(sum, product(onto, onto))
}

// isOutOfOrder reports whether swapping a row with the one before would shrink their determinant by a quarter.
func (l *Lattice) isOutOfOrder(k int) bool {
	swapped, present := l.swappedGram(k), product(l.gram[k], l.gram[k])
	return swapped.Lsh(swapped, 2).Cmp(present.Mul(present, big.NewInt(3))) < 0
}

func (l *Lattice) swap(k int) {
	gram := l.swappedGram(k)
	gram.Quo(gram, l.gram[k])
	upper, lower := l.rows[k-1], l.rows[k]
	shared := lower.onto[k-1]
	l.rows[k-1] = row{entries: lower.entries, onto: slices.Clone(lower.onto[:k-1])}
	l.rows[k] = row{entries: upper.entries, onto: append(slices.Clone(upper.onto), shared)}
	for _, later := range l.rows[k+1:] {
		old := later.onto[k]
		next := product(l.gram[k+1], later.onto[k-1])
		later.onto[k] = next.Sub(next, product(shared, old)).Quo(next, l.gram[k])
		previous := product(gram, old)
		later.onto[k-1] = previous.Add(previous, product(shared, next)).Quo(previous, l.gram[k+1])
	}
	l.gram[k] = gram
}

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func dot(a, b []*big.Int) *big.Int {
	var sum, term big.Int
	for i := range a {
		sum.Add(&sum, term.Mul(a[i], b[i]))
	}
	return &sum
}
