package problem

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strings"

	"quarry/internal/base/unit"
)

// Aggregation is how a group's score follows from its members'.
type Aggregation string

// The aggregations. The last two are the legacy format's alone.
const (
	PassFail Aggregation = "pass-fail"
	Sum      Aggregation = "sum"
	Min      Aggregation = "min"
	Max      Aggregation = "max"
	Average  Aggregation = "avg"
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

// Member is a group, or else the test with an index.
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

// readScoring follows the scheme that the files use, since packages in draft versions have either.
func (l *loader) readScoring() {
	legacy := l.Legacy
	for _, s := range l.groups {
		legacy = legacy || s.OnReject != "" || s.GraderFlags != nil || s.AcceptScore != ""
	}
	root := &Group{Aggregation: Sum}
	for i, t := range l.Tests {
		g, parts := root, strings.Split(t.Name, "/")
		for depth := 1; depth < len(parts); depth++ {
			name := strings.Join(parts[:depth], "/")
			if !legacy && (depth > 2 || depth == 2 && (t.Sample || l.settingsOf("data/"+name, false).file == "")) {
				break
			}
			if n := len(g.Members); n == 0 || g.Members[n-1].Group == nil || g.Members[n-1].Group.Name != name {
				g.Members = append(g.Members, Member{Group: &Group{Name: name}})
			}
			g = g.Members[len(g.Members)-1].Group
		}
		g.Members = append(g.Members, Member{Test: i})
	}
	l.Scoring = root
	if legacy {
		l.readLegacyScoring(root)
		return
	}
	earlier := map[string]*Group{}
	root.Walk(func(g *Group) {
		if g != root {
			l.readGroup(g, earlier)
			earlier[g.Name] = g
		}
	})
	if secret := earlier["secret"]; secret != nil {
		root.Max = secret.Max
		l.checkSecretGroup(secret)
	}
}

func (l *loader) score(file, key, text string) unit.Score {
	score, err := unit.ParseScore(text)
	if err != nil {
		l.faultOnce(file, "%s: %v", key, err)
	}
	return score
}

func (l *loader) readGroup(g *Group, earlier map[string]*Group) {
	if g.Name == "sample" {
		g.Aggregation, g.Unscored, g.Max = PassFail, true, new(unit.Score(0))
		return
	}
	s := l.settingsOf("data/"+g.Name, false)
	s.scoresGroup = true
	usualMax, usualAggregation := "unbounded", PassFail
	if g.Name == "secret" {
		usualMax, usualAggregation = "100", Sum
	}
	g.Aggregation = cmp.Or(Aggregation(s.Aggregation), Aggregation(s.Draft.Aggregation), usualAggregation)
	if !slices.Contains([]Aggregation{PassFail, Sum, Min}, g.Aggregation) {
		l.faults.AddTempProse(s.file, "score_aggregation must be pass-fail, sum or min, got %.40q", g.Aggregation)
	}
	if text := cmp.Or(s.MaxScore, s.Draft.Score, usualMax); text != "unbounded" {
		if g.Max = new(l.score(s.file, "max_score", text)); *g.Max < 0 {
			l.faults.AddTempProse(s.file, "max_score must not be negative")
		}
	} else if secret := earlier["secret"]; g.Aggregation == PassFail || secret != nil && secret.Max != nil || l.Checker == nil && l.Interactor == nil {
		l.faults.AddTempProse(s.file, "the group needs a max_score")
	}
	for _, name := range slices.Concat(s.RequirePass, s.Draft.RequirePass) {
		needed := cmp.Or(earlier[name], earlier["secret/"+name])
		switch {
		case needed == nil && name == "sample": // there are no samples to fail
		case needed == nil || needed.Name == "secret":
			l.faults.AddTempProse(s.file, "require_pass names %.60q, which is not a group that sorts before this one (they are %s)",
				name, strings.Join(slices.Sorted(maps.Keys(earlier)), ", "))
		default:
			g.Requires = append(g.Requires, needed.Name)
		}
	}
}

// checkSecretGroup makes sure that the full score can be reached, since nothing less is accepted.
func (l *loader) checkSecretGroup(secret *Group) {
	file := cmp.Or(l.settingsOf("data/secret", false).file, "data/secret")
	var best []unit.Score // of each group
	for _, m := range secret.Members {
		if m.Group != nil {
			best = append(best, *cmp.Or(m.Group.Max, new(unit.Score)))
		}
	}
	total := unit.Round(secret.Aggregation.Of(rats(best)))
	switch {
	case len(best) == 0:
	case len(best) < len(secret.Members):
		l.faults.AddTempProse(file, "secret must hold groups or tests, not both; a folder is a group only if it has a test_group.yaml")
	case secret.Aggregation == PassFail || secret.Max == nil:
	case secret.Aggregation == Min && total != *secret.Max:
		l.warn(file, "the least of the groups' max_scores is %v, so that is the full score", total)
		*secret.Max = total
	case total > *secret.Max:
		l.faults.AddTempProse(file, "the groups' max_scores add up to %v, which is more than secret's %v", total, *secret.Max)
	case total < *secret.Max:
		l.warn(file, "the groups' max_scores add up to %v, not %v, so %v is the full score", total, *secret.Max, total)
		*secret.Max = total
	}
}
