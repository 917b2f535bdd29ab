package problem

import (
	"math/big"
	"slices"

	"quarry/internal/base/unit"
)

// Of combines scores exactly. With none it is 0. PassFail is not its to work out.
func (a Aggregation) Of(scores []*big.Rat) *big.Rat {
	total := new(big.Rat)
	switch {
	case len(scores) == 0:
		return total
	case a == Min:
		return slices.MinFunc(scores, (*big.Rat).Cmp)
	case a == Max:
		return slices.MaxFunc(scores, (*big.Rat).Cmp)
	}
	for _, score := range scores {
		total.Add(total, score)
	}
	if a == Average {
		total.Quo(total, big.NewRat(int64(len(scores)), 1))
	}
	return total
}

func rats(scores []unit.Score) []*big.Rat {
	exact := make([]*big.Rat, len(scores))
	for i, score := range scores {
		exact[i] = score.Rat()
	}
	return exact
}
