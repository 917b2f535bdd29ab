package problem

import (
	"math/big"
	"slices"

	"quarry/internal/base/unit"
)

// Aggregation is how a group's score follows from its members'.
type Aggregation string

// The aggregations. Average is the legacy format's alone, and Product is in no version of it.
const (
	PassFail Aggregation = "pass-fail"
	Sum      Aggregation = "sum"
	Min      Aggregation = "min"
	Max      Aggregation = "max"
	Average  Aggregation = "avg"
	Product  Aggregation = "mul" // of the shares that the tests earn
)

// Of combines scores exactly, and gives 0 for none. It treats PassFail as Sum, since whether a group
// passes is for the judge to work out.
func (a Aggregation) Of(scores []*big.Rat) *big.Rat {
	if len(scores) == 0 {
		return new(big.Rat)
	}
	switch a {
	case Min:
		return slices.MinFunc(scores, (*big.Rat).Cmp)
	case Max:
		return slices.MaxFunc(scores, (*big.Rat).Cmp)
	}
	total := new(big.Rat)
	for _, score := range scores {
		total.Add(total, score)
	}
	if a == Average {
		total.Quo(total, big.NewRat(int64(len(scores)), 1))
	}
	return total
}

// ProductOfShares scores a Product group, each of whose tests is worth its full score.
func ProductOfShares(scores []*big.Rat, full *big.Rat) *big.Rat {
	product := new(big.Rat).Set(full)
	if full.Sign() == 0 {
		return product
	}
	for _, score := range scores {
		product.Mul(product, new(big.Rat).Quo(score, full))
	}
	return product
}

// ofScores is Of, rounded to a Score.
func (a Aggregation) ofScores(scores []unit.Score) unit.Score {
	exact := make([]*big.Rat, len(scores))
	for i, score := range scores {
		exact[i] = score.Rat()
	}
	return unit.Round(a.Of(exact))
}
