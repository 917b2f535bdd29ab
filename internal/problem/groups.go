package problem

import (
	"math/big"

	"quarry/internal/base/unit"
)

// Group is a node in a scored problem's tree of tests. The root's name is "".
type Group struct {
	Name        string      `json:"name"` // its path beneath data/
	Members     []Member    `json:"members"`
	Aggregation Aggregation `json:"aggregation"`
	// Max is the full score, or nil if there is none.
	Max *unit.Score `json:"max,omitempty"`
	// Requires names groups that must pass for this one to be run.
	Requires []string `json:"requires,omitempty"`
	// Unscored groups are run, and count for nothing.
	Unscored bool    `json:"unscored,omitempty"`
	Legacy   *Legacy `json:"legacy,omitempty"`
}

// Member is a subgroup, or if Group is nil the test whose index is Test.
type Member struct {
	Test  int    `json:"test,omitempty"`
	Group *Group `json:"group,omitempty"`
}

// Walk visits the group and all beneath it.
func (g *Group) Walk(visit func(*Group)) {
	visit(g)
	for _, m := range g.Members {
		if m.Group != nil {
			m.Group.Walk(visit)
		}
	}
}

// WorthOfTest is the most that one of the group's own tests earns, or nil if there is no bound.
func (g *Group) WorthOfTest() *big.Rat {
	switch {
	case g.Legacy != nil:
		return g.Legacy.AcceptScore.Rat()
	case g.Max == nil:
		return nil
	case g.Aggregation == Sum:
		return new(big.Rat).Quo(g.Max.Rat(), big.NewRat(int64(len(g.Members)), 1))
	}
	return g.Max.Rat()
}

// fullScore is 0 if the group has no bound.
func (g *Group) fullScore() unit.Score {
	if g.Max == nil {
		return 0
	}
	return *g.Max
}

// lastSubgroup returns the last member if that is a group of the given name, and otherwise adds one.
func (g *Group) lastSubgroup(name string) *Group {
	if len(g.Members) > 0 {
		if last := g.Members[len(g.Members)-1].Group; last != nil && last.Name == name {
			return last
		}
	}
	added := &Group{Name: name}
	g.Members = append(g.Members, Member{Group: added})
	return added
}
