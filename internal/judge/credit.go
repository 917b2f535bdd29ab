package judge

import (
	"math/big"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// credit is what a checker or an interactor said that an output is worth, beyond accepting it.
type credit struct {
	giver  string   // the program's path in the package
	number *big.Rat // nil from testlib's quitpi, which has words in its place
	scale  problem.Scale
	// inScoreFile means that it came from the package format's score.txt or score_multiplier.txt. To that
	// format an accepted output is accepted whatever its score. To testlib it is not.
	inScoreFile bool
	// saysPartial is set by testlib's _pc, which calls an output partially correct whatever its number.
	saysPartial bool
}

var (
	one     = big.NewRat(1, 1)
	hundred = big.NewRat(100, 1)
)

// scaleFor settles what the number means, in a test whose worth has a bound or has none.
func (c credit) scaleFor(bounded bool) problem.Scale {
	switch {
	case c.saysPartial && c.scale != problem.Points:
		return problem.Percent // A whole number can hardly be a share.
	case c.scale != "":
		return c.scale
	case bounded && c.number.Cmp(one) <= 0:
		return problem.Share
	}
	return problem.Points
}

// score returns what the credit earns on a test, whose worth is nil if it has no bound. Only in a legacy
// group may points be negative or more than the worth.
func (c credit) score(test string, worth *big.Rat, legacy bool) (*big.Rat, error) {
	if c.number == nil {
		return nil, badScore(c.giver, test, i18n.Say("judge.gave_words_for_scorer"))
	}
	scale := c.scaleFor(worth != nil)
	if scale == problem.Points {
		outOfRange := c.number.Sign() < 0 || worth != nil && unit.Round(c.number) > unit.Round(worth)
		if outOfRange && !legacy {
			return nil, badScore(c.giver, test, i18n.Say("judge.gave_score_out_of_range"))
		}
		return c.number, nil
	}
	if worth == nil {
		return nil, badScore(c.giver, test, i18n.Say("judge.gave_no_score"))
	}
	share := c.number
	if scale == problem.Percent {
		share = new(big.Rat).Quo(share, hundred)
	}
	if share.Cmp(one) > 0 {
		return nil, badScore(c.giver, test, i18n.Say("judge.gave_more_than_whole"))
	}
	return new(big.Rat).Mul(worth, share), nil
}

func badScore(giver, test string, what i18n.Message) error {
	return result.Fault(giver, i18n.Say("judge.bad_credit", "test", test, "credit", what))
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
		// The package format has score.txt ignored in such a test.
		return c.inScoreFile || c.number.Cmp(worth) >= 0
	}
	// With no scale named, it must be full marks as a share, as a percentage or as points.
	fullPoints := c.number.Cmp(one) > 0 && c.number.Cmp(worth) == 0
	return c.number.Cmp(one) == 0 || c.number.Cmp(hundred) == 0 || fullPoints
}

// credits are those of all the programs that judged an output. The least counts.
type credits []credit

func (all credits) areFull(worth *big.Rat) bool {
	return !slices.ContainsFunc(all, func(c credit) bool { return !c.isFull(worth) })
}

// leastScore returns the worth itself if there are no credits.
func (all credits) leastScore(test string, worth *big.Rat, legacy bool) (*big.Rat, error) {
	least := worth
	for i, c := range all {
		score, err := c.score(test, worth, legacy)
		if err != nil {
			return nil, err
		}
		if i == 0 || score.Cmp(least) < 0 {
			least = score
		}
	}
	return least, nil
}

// fromScoreFile finds a credit that came from score.txt or score_multiplier.txt.
func (all credits) fromScoreFile() (credit, bool) {
	for _, c := range all {
		if c.inScoreFile {
			return c, true
		}
	}
	return credit{}, false
}

// fallShortIn reports whether an accepted output was given too little to pass in an all-or-nothing group.
func (all credits) fallShortIn(g *problem.Group) bool {
	if g.Aggregation != problem.PassFail {
		return false
	}
	if _, ok := all.fromScoreFile(); ok {
		return false
	}
	if g.Unscored {
		return all.fallShortOnSample()
	}
	return !all.areFull(g.Max.Rat())
}

// fallShortOnSample is for a scored problem. A sample has no worth that points could be held against.
func (all credits) fallShortOnSample() bool {
	for _, c := range all {
		isPoints := c.number != nil && c.scaleFor(true) == problem.Points
		if !c.inScoreFile && !isPoints && !c.isFull(hundred) {
			return true
		}
	}
	return false
}
