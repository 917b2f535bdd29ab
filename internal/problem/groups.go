package problem

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/unit"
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

// Legacy is how the legacy format's default grader treats a group.
type Legacy struct {
	Continue        bool       `json:"continue,omitempty"` // after a member fails
	AcceptScore     unit.Score `json:"accept_score"`
	RejectScore     unit.Score `json:"reject_score"`
	AlwaysAccept    bool       `json:"always_accept,omitempty"`
	FirstError      bool       `json:"first_error,omitempty"` // and not the worst
	ValidatorScores bool       `json:"validator_scores,omitempty"`
	AcceptIfAny     bool       `json:"accept_if_any,omitempty"`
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

// flags is a validator's arguments: for all validators, or by a validator's name.
type flags map[string]words

func (f *flags) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.MappingNode {
		return node.Decode((*map[string]words)(f))
	}
	var all words
	err := node.Decode(&all)
	*f = flags{"": all}
	return err
}

// groupSettings is a test_group.yaml, a testdata.yaml or a test's own .yaml.
type groupSettings struct {
	file string

	Args        words `yaml:"args"`
	OutputArgs  words `yaml:"output_validator_args"`
	OutputFlags words `yaml:"output_validator_flags"`
	InputArgs   flags `yaml:"input_validator_args"`
	InputFlags  flags `yaml:"input_validator_flags"`

	MaxScore    string `yaml:"max_score"`
	Aggregation string `yaml:"score_aggregation"`
	RequirePass words  `yaml:"require_pass"`
	Draft       struct {
		Score       string `yaml:"score"`
		Aggregation string `yaml:"aggregation"`
		RequirePass words  `yaml:"require_pass"`
	} `yaml:"scoring"`

	OnReject    string `yaml:"on_reject"`
	Grading     string `yaml:"grading"`
	GraderFlags words  `yaml:"grader_flags"`
	AcceptScore string `yaml:"accept_score"`
	RejectScore string `yaml:"reject_score"`
	Range       words  `yaml:"range"`

	Rest map[string]yaml.Node `yaml:",inline"`
}

// settingsOf returns those of a folder or a test, by its path from the package's root. The file
// is "" if it has none.
func (l *loader) settingsOf(name string, isTest bool) *groupSettings {
	files := []string{name + "/test_group.yaml", name + "/testdata.yaml"}
	if isTest {
		files = []string{name + ".yaml"}
	}
	s, known := l.groups[files[0]]
	if !known {
		s = &groupSettings{}
		if i := slices.IndexFunc(files, l.exists); i >= 0 {
			s.file = files[i]
			l.decode(s.file, s, false)
			l.warnOfUnused(s.file, s.Rest, "description hint full_feedback input_visualizer_args output_visualizer_args")
		}
		l.groups[files[0]] = s
	}
	return s
}

// nearest returns the first settings on the way from a test or folder up to data/ that satisfy has.
func (l *loader) nearest(name string, isTest bool, has func(*groupSettings) bool) *groupSettings {
	for ; name != "."; name, isTest = path.Dir(name), false {
		if s := l.settingsOf(name, isTest); has(s) {
			return s
		}
	}
	return &groupSettings{}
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
	if l.Scoring = root; legacy {
		l.readLegacyGroup(root)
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
	usualMax, usualAggregation := "unbounded", PassFail
	if g.Name == "secret" {
		usualMax, usualAggregation = "100", Sum
	}
	g.Aggregation = cmp.Or(Aggregation(s.Aggregation), Aggregation(s.Draft.Aggregation), usualAggregation)
	if !slices.Contains([]Aggregation{PassFail, Sum, Min}, g.Aggregation) {
		l.faults.Add(s.file, "score_aggregation must be pass-fail, sum or min, got %.40q", g.Aggregation)
	}
	if text := cmp.Or(s.MaxScore, s.Draft.Score, usualMax); text != "unbounded" {
		if g.Max = new(l.score(s.file, "max_score", text)); *g.Max < 0 {
			l.faults.Add(s.file, "max_score must not be negative")
		}
	} else if secret := earlier["secret"]; g.Aggregation == PassFail || secret != nil && secret.Max != nil || l.Checker == nil && l.Interactor == nil {
		l.faults.Add(s.file, "the group needs a max_score")
	}
	for _, name := range slices.Concat(s.RequirePass, s.Draft.RequirePass) {
		needed := cmp.Or(earlier[name], earlier["secret/"+name])
		switch {
		case needed == nil && name == "sample": // there are no samples to fail
		case needed == nil || needed.Name == "secret":
			l.faults.Add(s.file, "require_pass names %.60q, which is not a group that sorts before this one (they are %s)",
				name, strings.Join(slices.Sorted(maps.Keys(earlier)), ", "))
		default:
			g.Requires = append(g.Requires, needed.Name)
		}
	}
}

// checkSecretGroup makes sure that the full score can be reached, since nothing less is accepted.
func (l *loader) checkSecretGroup(secret *Group) {
	file, groups, total := cmp.Or(l.settingsOf("data/secret", false).file, "data/secret"), 0, unit.Score(0)
	for _, m := range secret.Members {
		if m.Group != nil {
			groups, total = groups+1, min(total+*cmp.Or(m.Group.Max, new(unit.Score)), unit.MaxScore)
		}
	}
	switch {
	case groups == 0:
	case groups < len(secret.Members):
		l.faults.Add(file, "secret must hold groups or tests, not both; a folder is a group only if it has a test_group.yaml")
	case secret.Aggregation != Sum || secret.Max == nil:
	case total > *secret.Max:
		l.faults.Add(file, "the groups' max_scores add up to %v, which is more than secret's %v", total, *secret.Max)
	case total < *secret.Max:
		l.Warnings.Add(file, "the groups' max_scores add up to %v, not %v, so %v is the full score", total, *secret.Max, total)
		*secret.Max = total
	}
}

func (l *loader) readLegacyGroup(g *Group) {
	dir := path.Join("data", g.Name)
	with := func(has func(*groupSettings) bool) *groupSettings { return l.nearest(dir, false, has) }
	g.Aggregation, g.Legacy = Sum, &Legacy{AcceptScore: unit.Point, ValidatorScores: l.validatorScores}
	g.Legacy.Continue = with(func(s *groupSettings) bool { return s.OnReject != "" }).OnReject == "continue"
	if s := with(func(s *groupSettings) bool { return s.AcceptScore != "" }); s.file != "" {
		g.Legacy.AcceptScore = l.score(s.file, "accept_score", s.AcceptScore)
	}
	if s := with(func(s *groupSettings) bool { return s.RejectScore != "" }); s.file != "" {
		g.Legacy.RejectScore = l.score(s.file, "reject_score", s.RejectScore)
	}
	if s := with(func(s *groupSettings) bool { return s.Grading != "" }); s.Grading == "custom" {
		l.faultOnce(s.file, "custom graders are not supported")
	}
	s, ignoreSample := with(func(s *groupSettings) bool { return s.GraderFlags != nil }), false
	for _, flag := range s.GraderFlags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.Aggregation = Aggregation(flag)
		case "worst_error", "no_errors", "first_error", "always_accept":
			g.Legacy.FirstError, g.Legacy.AlwaysAccept = flag == "first_error", flag == "always_accept"
		case "accept_if_any_accepted":
			g.Legacy.AcceptIfAny = true
		case "ignore_sample":
			ignoreSample = true
		default:
			l.faultOnce(s.file, "unknown grader flag %.40q", flag)
		}
	}
	var best []unit.Score // of each member that counts
	bounded := true
	for _, m := range g.Members {
		if m.Group == nil {
			best, bounded = append(best, g.Legacy.AcceptScore), !l.validatorScores
			continue
		}
		l.readLegacyGroup(m.Group)
		if m.Group.Unscored = ignoreSample && m.Group.Name == "sample"; !m.Group.Unscored {
			best, bounded = append(best, *cmp.Or(m.Group.Max, new(unit.Score))), bounded && m.Group.Max != nil
		}
	}
	if bounded {
		g.Max = new(unit.Round(g.Aggregation.Of(rats(best))))
	} else if own := l.settingsOf(dir, false); len(own.Range) == 2 {
		if top, err := strconv.ParseFloat(own.Range[1], 64); err == nil && !math.IsInf(top, 0) {
			g.Max = new(l.score(own.file, "range", own.Range[1]))
		}
	}
}
