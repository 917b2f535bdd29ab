package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quarry/internal/problem"
)

// scoringExport writes a problem's groups as the current format has them.
type scoringExport struct {
	*Draft
	root    *problem.Group
	testlib bool
	// allOrNothing is for a legacy package in which any failed test forfeits the whole score.
	allOrNothing bool
	needsSample  bool
	groups       map[string]bool // the folders that are groups
	// wrapperArgs tell the wrapper of testlib programs how each test is scored, by its index.
	wrapperArgs map[int]string
}

func (d *Draft) exportScoring(p *problem.Problem) *scoringExport {
	e := &scoringExport{
		Draft:       d,
		root:        p.Secret.Scoring,
		testlib:     slices.ContainsFunc(p.Judges(), func(v problem.Program) bool { return v.Protocol == problem.Testlib }),
		groups:      map[string]bool{"sample": true, "secret": true},
		wrapperArgs: map[int]string{},
	}
	if p.Scored {
		e.root.Walk(e.export)
	}
	return e
}

func (e *scoringExport) cannot(g *problem.Group) {
	e.faultf(path.Join("data", g.Name),
		"is scored in a way that only the legacy format can express, so the package cannot be exported")
}

func (e *scoringExport) export(g *problem.Group) {
	switch {
	case g.Name == "":
		if len(g.Members) > 1 && !g.Members[0].Group.Unscored && g.Aggregation != problem.Sum {
			e.cannot(g)
		}
	case g.Name == "sample":
		e.exportSample(g)
	case strings.HasPrefix(g.Name, "sample/"):
		e.tellWrapper(g, "sample:100")
	default:
		e.exportGroup(g)
	}
}

func (e *scoringExport) exportSample(g *problem.Group) {
	e.tellWrapper(g, "sample:100")
	if g.Legacy == nil || g.Unscored {
		return
	}
	if g.Max == nil || *g.Max != 0 {
		e.cannot(g)
	}
	whole := e.root.Legacy
	excused := whole.Continue && (whole.AlwaysAccept || whole.AcceptIfAny)
	e.needsSample = g.MayBeRejected() && !excused
}

func (e *scoringExport) exportGroup(g *problem.Group) {
	if g.Name == "secret" && g.Legacy != nil {
		e.allOrNothing = !e.root.Legacy.AlwaysAccept && g.MayForfeitPoints()
	}
	aggregation, ok := e.aggregationOf(g)
	if !ok {
		e.cannot(g)
		return
	}
	file, top := "data/"+g.Name+"/test_group.yaml", "unbounded"
	if g.Max != nil {
		top = g.Max.String()
	}
	e.groups[g.Name] = true
	e.write(file, fmt.Sprintf("max_score: %s\nscore_aggregation: %s\n", top, aggregation))
	if g.Name == "secret" && e.needsSample {
		e.set(file, "require_pass", "sample")
	} else if g.Requires != nil {
		e.set(file, "require_pass", g.Requires)
	}
	switch worth := g.WorthOfTest(); {
	case aggregation == problem.PassFail:
		e.tellWrapper(g, "pass-fail:"+top)
	case worth == nil:
		e.tellWrapper(g, "points:")
	case g.Legacy != nil && g.Legacy.ValidatorScores:
		e.tellWrapper(g, "points:"+worth.RatString())
	default:
		e.tellWrapper(g, "share:"+worth.RatString())
	}
}

// aggregationOf reports whether the current format has one that scores the group alike.
func (e *scoringExport) aggregationOf(g *problem.Group) (problem.Aggregation, bool) {
	l := g.Legacy
	if l == nil {
		return g.Aggregation, true
	}
	holdsTests := g.Members[0].Group == nil
	mixed := slices.ContainsFunc(g.Members, func(m problem.Member) bool { return (m.Group == nil) != holdsTests })
	partialTests := l.ValidatorScores || e.testlib
	switch {
	case strings.Count(g.Name, "/") > 1 || l.RejectScore != 0 || g.Max == nil || mixed:
		return "", false
	case e.allOrNothing:
		return problem.PassFail, !l.AlwaysAccept && !l.AcceptIfAny && !e.root.Legacy.AcceptIfAny && !partialTests
	case holdsTests && (g.Aggregation == problem.Min || len(g.Members) == 1) && partialTests:
		return problem.Min, true
	case holdsTests && (g.Aggregation == problem.Min || len(g.Members) == 1):
		return problem.PassFail, true
	case holdsTests && g.Aggregation == problem.Average:
		return problem.Sum, l.Continue && !l.ValidatorScores
	}
	return problem.Sum, g.Aggregation == problem.Sum && l.Continue
}

func (e *scoringExport) tellWrapper(g *problem.Group, scoring string) {
	for _, m := range g.Members {
		if m.Group == nil && e.testlib {
			e.wrapperArgs[m.Test] = problem.WrapperArg + scoring
		}
	}
}
