package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// scoringExport writes a problem's groups as the current format has them.
type scoringExport struct {
	draft       *Draft
	root        *problem.Group
	usesWrapper bool
	// allOrNothing is for a legacy package in which any failed test forfeits the whole score.
	allOrNothing bool
	// needsSample is for a legacy package in which a failed sample forfeits the whole score.
	needsSample bool
	// isGroup has the folders beneath data/ that are groups, and not just a way to sort tests.
	isGroup map[string]bool
	// wrapperArgs tell the wrapper of foreign programs how each test is scored, by its index.
	wrapperArgs map[int]string
}

func (e exporter) exportScoring() (*scoringExport, error) {
	isForeign := func(program problem.Program) bool { return program.Protocol.IsForeign() }
	s := &scoringExport{
		draft:       e.Draft,
		root:        e.built.Secret.Scoring,
		usesWrapper: slices.ContainsFunc(e.built.Judges(), isForeign),
		isGroup:     map[string]bool{"sample": true, "secret": true},
		wrapperArgs: map[int]string{},
	}
	if !e.built.Scored {
		return s, nil
	}
	var groups []*problem.Group
	s.root.Walk(func(g *problem.Group) { groups = append(groups, g) })
	for _, g := range groups {
		if err := s.export(g); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// groupOf returns the innermost group that holds a test.
func (s *scoringExport) groupOf(test string) string {
	dir := path.Dir(test)
	for !s.isGroup[dir] {
		dir = path.Dir(dir)
	}
	return dir
}

func inexpressible(g *problem.Group) error {
	return result.Fault(path.Join("data", g.Name), i18n.Say("importer.export_legacy_scoring"))
}

// sampleScoring is what the wrapper is told about a sample.
const sampleScoring = "sample:100"

func (s *scoringExport) export(g *problem.Group) error {
	switch {
	case g.Name == "":
		samplesCount := len(g.Members) > 1 && !g.Members[0].Group.Unscored
		if samplesCount && g.Aggregation != problem.Sum {
			return inexpressible(g)
		}
		return nil
	case g.Name == "sample":
		return s.exportSample(g)
	case strings.HasPrefix(g.Name, "sample/"):
		s.tellWrapper(g, sampleScoring)
		return nil
	}
	return s.exportSecretGroup(g)
}

func (s *scoringExport) exportSample(g *problem.Group) error {
	s.tellWrapper(g, sampleScoring)
	if g.Legacy == nil || g.Unscored {
		return nil
	}
	// In the current format, samples cannot earn points.
	if g.Max == nil || *g.Max != 0 {
		return inexpressible(g)
	}
	whole := s.root.Legacy
	excused := whole.Continue && (whole.AlwaysAccept || whole.AcceptIfAny)
	s.needsSample = g.MayBeRejected() && !excused
	return nil
}

func (s *scoringExport) exportSecretGroup(g *problem.Group) error {
	if g.Name == "secret" && g.Legacy != nil {
		s.allOrNothing = !s.root.Legacy.AlwaysAccept && g.MayForfeitPoints()
	}
	aggregation, ok := s.aggregationOf(g)
	if !ok {
		return inexpressible(g)
	}
	s.isGroup[g.Name] = true
	s.tellWrapper(g, wrapperScoring(g, aggregation))

	file := groupFile("data/" + g.Name)
	text := fmt.Sprintf("max_score: %s\nscore_aggregation: %s\n", maxScoreOf(g), aggregation)
	if err := s.draft.write(file, text); err != nil {
		return err
	}
	if g.Name == "secret" && s.needsSample {
		return s.draft.set(file, "require_pass", "sample")
	}
	if g.Requires != nil {
		return s.draft.set(file, "require_pass", g.Requires)
	}
	return nil
}

func maxScoreOf(g *problem.Group) string {
	if g.Max == nil {
		return "unbounded"
	}
	return g.Max.String()
}

// aggregationOf reports whether the current format has one that scores the group alike.
func (s *scoringExport) aggregationOf(g *problem.Group) (problem.Aggregation, bool) {
	rules := g.Legacy
	if rules == nil {
		return g.Aggregation, true
	}
	isTest := func(m problem.Member) bool { return m.Group == nil }
	holdsTests := isTest(g.Members[0])
	mixed := slices.ContainsFunc(g.Members, func(m problem.Member) bool { return isTest(m) != holdsTests })
	tooDeep := strings.Count(g.Name, "/") > 1
	if mixed || tooDeep || rules.RejectScore != 0 || g.Max == nil {
		return "", false
	}
	testsEarnParts := rules.ValidatorScores || s.usesWrapper
	worstTestDecides := holdsTests && (g.Aggregation == problem.Min || len(g.Members) == 1)
	switch {
	case s.allOrNothing:
		forgives := rules.AlwaysAccept || rules.AcceptIfAny || s.root.Legacy.AcceptIfAny
		return problem.PassFail, !forgives && !testsEarnParts
	case worstTestDecides && testsEarnParts:
		return problem.Min, true
	case worstTestDecides:
		return problem.PassFail, true
	case holdsTests && g.Aggregation == problem.Average:
		return problem.Sum, rules.Continue && !rules.ValidatorScores
	}
	return problem.Sum, g.Aggregation == problem.Sum && rules.Continue
}

// wrapperScoring is what wrapper.py must know to turn a result into a score for the group's tests.
func wrapperScoring(g *problem.Group, aggregation problem.Aggregation) string {
	worth := g.WorthOfTest()
	switch {
	case aggregation == problem.PassFail:
		return "pass-fail:" + maxScoreOf(g)
	case worth == nil:
		return "points:"
	case g.Legacy != nil && g.Legacy.ValidatorScores:
		return "points:" + worth.RatString()
	}
	return "share:" + worth.RatString()
}

func (s *scoringExport) tellWrapper(g *problem.Group, scoring string) {
	if !s.usesWrapper {
		return
	}
	for _, member := range g.Members {
		if member.Group == nil {
			s.wrapperArgs[member.Test] = problem.WrapperArg + scoring
		}
	}
}
