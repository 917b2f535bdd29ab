package lattice

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func unitEquation(slopes []*big.Int, modulus *big.Int) Equation {
	e := Equation{Slopes: slopes, Modulus: modulus, Weights: slices.Repeat([]int64{1}, len(slopes))}
	for i := range slopes {
		direction := make([]int64, len(slopes))
		direction[i] = 1
		e.Directions = append(e.Directions, direction)
	}
	return e
}

func (e Equation) changeBy(move []int64) *big.Int {
	change := new(big.Int)
	for i, steps := range move {
		change.Add(change, product(e.Slopes[i], big.NewInt(steps)))
	}
	if e.Modulus != nil {
		change.Mod(change, e.Modulus)
	}
	return change
}

func TestAnEquationThatHasASolutionIsSolved(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		var slopes []*big.Int
		var known []int64
		for range 1 + random.IntN(8) {
			slopes = append(slopes, big.NewInt((1+random.Int64N(1<<random.IntN(50)))*int64(1-2*random.IntN(2))))
			known = append(known, random.Int64N(200)-100)
		}
		e := unitEquation(slopes, nil)
		levels := len(slopes) - 1
		if round%2 == 0 {
			e.Modulus = big.NewInt(2 + random.Int64N(1<<40))
			levels++
		}
		l, _ := Reduce(e)
		want := e.changeBy(known)
		if move, ok := l.Solve(want, make([]int64, len(slopes))); !ok || e.changeBy(move).Cmp(want) != 0 {
			t.Fatalf("%+v: the move %v does not change it by %v", e, move, want)
		}
		changes := func(d []int64) bool { return e.changeBy(d).Sign() != 0 }
		if level := l.Level(); len(level) != levels || slices.ContainsFunc(level, changes) {
			t.Fatalf("%+v: the level directions are %v", e, level)
		}
	}
}

func TestAHashIsUndoneWithinAnAlphabet(t *testing.T) {
	var slopes []*big.Int
	for power := range int64(10) {
		slopes = append(slopes, new(big.Int).Exp(big.NewInt(131), big.NewInt(power), big.NewInt(1_000_000_007)))
	}
	e := unitEquation(slopes, big.NewInt(1_000_000_007))
	l, _ := Reduce(e)
	move, _ := l.Solve(big.NewInt(987654321), slices.Repeat([]int64{13}, 10))
	if e.changeBy(move).Int64() != 987654321 || slices.Min(move) < 0 || slices.Max(move) > 25 {
		t.Errorf("got the letters %v", move)
	}
}

func TestDependentDirectionsAreRefused(t *testing.T) {
	e := Equation{Directions: [][]int64{{1, 2}, {2, 4}}, Slopes: []*big.Int{big.NewInt(3), big.NewInt(6)}, Weights: []int64{1, 1}}
	if _, ok := Reduce(e); ok {
		t.Error("they were reduced")
	}
}
