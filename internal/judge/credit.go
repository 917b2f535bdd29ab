package judge

import (
	"math/big"
	"slices"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// credit is what a checker or an interactor said that an output is worth, beyond accepting it.
type credit struct {
	giver   string
	testlib bool
	number  *big.Rat // nil from testlib's quitpi, which has words in its place
	scale   problem.Scale
	// saysPartial is set by testlib's _pc, which calls an output partially correct whatever its number.
	saysPartial bool
}

var (
	one     = big.NewRat(1, 1)
	hundred = big.NewRat(100, 1)
)

// scaleFor settles what the number means, in a test that has a worth or is unbounded.
func (c credit) scaleFor(bounded bool) problem.Scale {
	switch {
	case c.saysPartial && c.scale != problem.Points:
		return problem.Percent // a whole number can hardly be a share
	case c.scale != "":
		return c.scale
	case bounded && c.number.Cmp(one) <= 0:
		return problem.Share
	}
	return problem.Points
}

// earns returns the score of a test whose worth is nil if it has no bound. Only in a legacy group may
// points be negative or more than the worth.
func (c credit) earns(test string, worth *big.Rat, legacy bool) (*big.Rat, error) {
	broken := func(what string) (*big.Rat, error) {
		return nil, result.FaultTempProse(c.giver, "on test %s it gave %s", test, what)
	}
	if c.number == nil {
		return broken("words for a scorer, with quitpi, and no number")
	}
	scale := c.scaleFor(worth != nil)
	if scale == problem.Points {
		if !legacy && (c.number.Sign() < 0 || worth != nil && unit.Round(c.number) > unit.Round(worth)) {
			return broken("a score that is negative, or more than the test is worth")
		}
		return c.number, nil
	}
	share := c.number
	if scale == problem.Percent {
		share = new(big.Rat).Quo(share, hundred)
	}
	if worth == nil {
		return broken("no score.txt, which a group with no max_score needs")
	} else if share.Cmp(one) > 0 {
		return broken("more than the whole of the test's worth; see points_scale in quarry.yaml")
	}
	return new(big.Rat).Mul(worth, share), nil
}

// isFull reports whether the credit is enough to pass a test that is all or nothing.
func (c credit) isFull(worth *big.Rat) bool {
	switch {
	case c.number == nil || c.saysPartial:
		return false
	case c.scale == problem.Share:
		return c.number.Cmp(one) >= 0
	case c.scale == problem.Percent:
		return c.number.Cmp(hundred) >= 0
	case c.scale == problem.Points:
		return !c.testlib || c.number.Cmp(worth) >= 0 // the format has score.txt ignored here
	}
	// With no scale named, it must be full marks on one of the three.
	return c.number.Cmp(one) == 0 || c.number.Cmp(hundred) == 0 || c.number.Cmp(one) > 0 && c.number.Cmp(worth) == 0
}

// credits are those of all the programs that judged an output. The least counts.
type credits []credit

func (all credits) areFull(worth *big.Rat) bool {
	return !slices.ContainsFunc(all, func(c credit) bool { return !c.isFull(worth) })
}

// least returns the worth itself if there are none.
func (all credits) least(test string, worth *big.Rat, legacy bool) (*big.Rat, error) {
	least := worth
	for i, c := range all {
		score, err := c.earns(test, worth, legacy)
		if err != nil {
			return nil, err
		}
		if i == 0 || score.Cmp(least) < 0 {
			least = score
		}
	}
	return least, nil
}

// fromFile finds one that came from score.txt or score_multiplier.txt.
func (all credits) fromFile() (credit, bool) {
	i := slices.IndexFunc(all, func(c credit) bool { return !c.testlib })
	if i < 0 {
		return credit{}, false
	}
	return all[i], true
}
