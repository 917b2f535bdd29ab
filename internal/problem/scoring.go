package problem

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// readScoring makes the tree of groups, and reads how each is scored.
func (l *loader) readScoring() {
	legacy := l.usesLegacyScoring()
	root := l.groupTests(legacy)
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
		root.Max = secret.Max // They share it, so a change that the check makes holds for both.
		l.checkSecretGroup(secret)
	}
}

// usesLegacyScoring goes by the keys that the files use, since a package in a draft version of the
// format may have either scheme.
func (l *loader) usesLegacyScoring() bool {
	for _, s := range l.settingsByFile {
		if s.OnReject != "" || s.GraderFlags != nil || s.AcceptScore != "" {
			return true
		}
	}
	return l.Legacy
}

// groupTests relies on the order of the tests, in which those of one folder are together.
func (l *loader) groupTests(legacy bool) *Group {
	root := &Group{Aggregation: Sum}
	for i, test := range l.Tests {
		group := root
		parts := strings.Split(test.Name, "/")
		for depth := 1; depth < len(parts); depth++ {
			folder := strings.Join(parts[:depth], "/")
			if !legacy && !l.isGroup(folder) { // In the legacy scheme every folder is one.
				break
			}
			group = group.lastSubgroup(folder)
		}
		group.Members = append(group.Members, Member{Test: i})
	}
	return root
}

// isGroup is true of sample, of secret, and of a folder directly in secret that has settings.
func (l *loader) isGroup(folder string) bool {
	switch path.Dir(folder) {
	case ".":
		return true
	case "secret":
		return l.folderSettings("data/"+folder).file != ""
	}
	return false
}

func (l *loader) readScore(file, key, text string) unit.Score {
	score, err := unit.ParseScore(text)
	if err != nil {
		l.faults.AddOnce(file, i18n.Say("problem.in_key", "key", key, "cause", err))
	}
	return score
}

// readGroup is given the groups that come before g, by name.
func (l *loader) readGroup(g *Group, earlier map[string]*Group) {
	if g.Name == "sample" {
		g.Aggregation = PassFail
		g.Unscored = true
		g.Max = new(unit.Score(0))
		return
	}
	s := l.folderSettings("data/" + g.Name)
	s.scoresGroup = true
	l.readAggregation(g, s)
	l.readMaxScore(g, s, earlier["secret"])
	l.readRequirePass(g, s, earlier)
}

func (l *loader) readAggregation(g *Group, s *groupSettings) {
	usual := PassFail
	if g.Name == "secret" {
		usual = Sum
	}
	g.Aggregation = cmp.Or(Aggregation(s.Aggregation), Aggregation(s.Draft.Aggregation), usual)
	allowed := []Aggregation{PassFail, Sum, Min}
	if g.Members[0].Group == nil {
		allowed = append(allowed, Max, Product)
	}
	if !slices.Contains(allowed, g.Aggregation) {
		l.faults.Add(s.file, i18n.Say("problem.bad_aggregation", "value", g.Aggregation))
	}
}

// readMaxScore is given the group's parent, which is nil if g is secret itself.
func (l *loader) readMaxScore(g *Group, s *groupSettings, parent *Group) {
	usual := "unbounded"
	if g.Name == "secret" {
		usual = "100"
	}
	text := cmp.Or(s.MaxScore, s.Draft.Score, usual)
	if text == "unbounded" {
		parentIsBounded := parent != nil && parent.Max != nil
		nothingGivesScores := l.Checker == nil && l.Interactor == nil
		if g.Aggregation == PassFail || g.Aggregation == Product || parentIsBounded || nothingGivesScores {
			l.faults.Add(s.file, i18n.Say("problem.group_needs_max_score"))
		}
		return
	}
	score := l.readScore(s.file, "max_score", text)
	if score < 0 {
		l.faults.Add(s.file, i18n.Say("problem.negative_max_score"))
	}
	g.Max = &score
}

func (l *loader) readRequirePass(g *Group, s *groupSettings, earlier map[string]*Group) {
	for _, name := range slices.Concat(s.RequirePass, s.Draft.RequirePass) {
		needed := cmp.Or(earlier[name], earlier["secret/"+name])
		switch {
		case needed == nil && name == "sample": // There are no samples to fail.
		case needed == nil && l.isEmptyGroup(name):
			l.faults.Add(s.file, i18n.Say("problem.needed_group_is_empty", "name", path.Base(name)))
		case needed == nil || needed.Name == "secret":
			choices := strings.Join(slices.Sorted(maps.Keys(earlier)), ", ")
			l.faults.Add(s.file, i18n.Say("problem.bad_require_pass", "name", name, "earlier", choices))
		default:
			g.Requires = append(g.Requires, needed.Name)
		}
	}
}

func (l *loader) isEmptyGroup(name string) bool {
	folder := "secret/" + strings.TrimPrefix(name, "secret/")
	isInside := func(test TestSource) bool { return strings.HasPrefix(test.Name, folder+"/") }
	return slices.Contains(l.settingsFolders, "data/"+folder) && !slices.ContainsFunc(l.Tests, isInside)
}

// checkSecretGroup makes sure that the full score can be reached, since nothing less is accepted.
func (l *loader) checkSecretGroup(secret *Group) {
	file := cmp.Or(l.folderSettings("data/secret").file, "data/secret")
	var fullScores []unit.Score
	for _, m := range secret.Members {
		if m.Group != nil {
			fullScores = append(fullScores, m.Group.fullScore())
		}
	}
	if len(fullScores) == 0 {
		return
	}
	if len(fullScores) < len(secret.Members) {
		l.faults.Add(file, i18n.Say("problem.groups_and_tests_mixed"))
		return
	}
	if secret.Aggregation == PassFail || secret.Max == nil {
		return
	}
	stated := *secret.Max
	total := secret.Aggregation.ofScores(fullScores)
	switch {
	case total == stated:
	case secret.Aggregation == Min:
		l.warnings.Add(file, i18n.Say("problem.least_max_score_is_full", "score", total))
		*secret.Max = total
	case total > stated:
		l.faults.Add(file, i18n.Say("problem.max_scores_exceed_secret", "sum", total, "secret", stated))
	default:
		l.warnings.Add(file, i18n.Say("problem.max_scores_fall_short", "sum", total, "secret", stated, "full", total))
		*secret.Max = total
	}
}
