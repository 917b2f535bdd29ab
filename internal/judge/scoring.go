package judge

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// grade is how a program did on a test or a group.
type grade struct {
	score *big.Rat
	// verdict is by the package's own rules. first is that of the first test that failed, if any did.
	verdict, first Verdict
	// short is set if testlib found a test only partly right, which is not enough for the groups that need it.
	short bool
}

// scorer works a tree of groups out from the top, and so runs only the tests that matter.
type scorer struct {
	*results
	grades map[string]grade // of the groups that were reached
}

func (r *results) score(ctx context.Context, report *Report) error {
	s, root := scorer{r, map[string]grade{}}, r.problem.Secret.Scoring
	total, err := s.group(ctx, root)
	if err != nil {
		return err
	}
	report.Graded, report.GroupScores = total.verdict, map[string]unit.Score{}
	for name, g := range s.grades {
		report.GroupScores[name] = unit.Round(g.score)
	}
	// In the legacy format only an accepted submission has a score.
	forfeits := root.Legacy != nil && total.verdict != Accepted
	if forfeits {
		total.score = new(big.Rat)
	}
	report.Score, report.MaxScore, report.Verdict = unit.Round(total.score), r.problem.MaxScore, verdictOf(root, total)
	for _, g := range summands(root) {
		got := GroupResult{Name: cmp.Or(g.Name, "secret"), MaxScore: *cmp.Or(g.Max, new(unit.Score)), Verdict: report.Verdict}
		if reached, ok := s.grades[g.Name]; ok {
			got.Score, got.Verdict = unit.Round(reached.score), verdictOf(g, reached)
		}
		if forfeits {
			got.Score = 0
		}
		report.Groups = append(report.Groups, got)
	}
	return nil
}

// verdictOf accepts the full score and nothing less. Where there is none, or it is 0, all tests must pass.
func verdictOf(g *problem.Group, got grade) Verdict {
	if g.Max == nil || *g.Max == 0 {
		return cmp.Or(got.first, Accepted)
	} else if unit.Round(got.score) >= *g.Max {
		return Accepted
	}
	return cmp.Or(got.first, WrongAnswer)
}

// summands lists the groups whose scores add up to the whole: the subtasks, or else secret.
func summands(g *problem.Group) (groups []*problem.Group) {
	if g.Aggregation != problem.Sum || g.Name != "" && g.Name != "secret" ||
		slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Group == nil }) {
		return []*problem.Group{g}
	}
	for _, m := range g.Members {
		if worthless := m.Group.Name == "sample" && m.Group.Max != nil && *m.Group.Max == 0; !m.Group.Unscored && !worthless {
			groups = append(groups, summands(m.Group)...)
		}
	}
	return groups
}

// severity orders failures for the legacy format's worst_error.
var severity = []Verdict{Accepted, WrongAnswer, OutputLimit, TimeLimit, MemoryLimit, RuntimeError}

func (s scorer) group(ctx context.Context, g *problem.Group) (whole grade, err error) {
	whole = grade{score: new(big.Rat), verdict: Accepted}
	defer func() { s.grades[g.Name] = whole }()
	for _, name := range g.Requires {
		if needed := s.grades[name]; needed.first != "" || needed.short {
			verdict := cmp.Or(needed.first, WrongAnswer)
			return grade{score: whole.score, verdict: verdict, first: verdict}, nil
		}
	}
	var scores []*big.Rat
	anyAccepted := false
	for _, m := range g.Members {
		var part grade
		if m.Group != nil {
			part, err = s.group(ctx, m.Group)
		} else {
			part, err = s.test(ctx, g, m.Test)
		}
		if err != nil {
			return whole, err
		} else if m.Group != nil && m.Group.Unscored {
			continue
		}
		scores, whole.first = append(scores, part.score), cmp.Or(whole.first, part.first)
		whole.short = whole.short || part.short
		if part.verdict == Accepted {
			anyAccepted = true
			continue
		}
		if whole.verdict == Accepted || g.Legacy != nil && !g.Legacy.FirstError && slices.Index(severity, part.verdict) > slices.Index(severity, whole.verdict) {
			whole.verdict = part.verdict
		}
		if g.Legacy != nil && !g.Legacy.Continue || g.Legacy == nil && (g.Aggregation == problem.PassFail || g.Aggregation == problem.Min && m.Group == nil) {
			break
		}
	}
	if g.Legacy != nil && (g.Legacy.AlwaysAccept || g.Legacy.AcceptIfAny && anyAccepted) {
		whole.verdict = Accepted
	}
	if g.Aggregation != problem.PassFail {
		whole.score = g.Aggregation.Of(scores)
	} else if whole.first == "" {
		whole.score = g.Max.Rat()
	}
	if g.Legacy == nil && g.Max != nil && unit.Round(whole.score) > *g.Max {
		err = result.FaultTempProse("data/"+g.Name, "the group's score of %v is more than its max_score", unit.Round(whole.score))
	}
	return whole, err
}

func (s scorer) test(ctx context.Context, g *problem.Group, index int) (grade, error) {
	got, err := s.of(ctx, index)
	if err != nil {
		return grade{}, err
	}
	if got.Verdict == Accepted && fallsShort(g, creditsOf(got)) {
		got.Verdict = WrongAnswer
		s.byIndex[index] = got
	}
	if err := checkScoreFiles(g, got); err != nil {
		return grade{}, err
	}
	switch {
	case got.Verdict != Accepted && g.Legacy != nil:
		return grade{score: g.Legacy.RejectScore.Rat(), verdict: got.Verdict, first: got.Verdict}, nil
	case got.Verdict != Accepted:
		return grade{score: new(big.Rat), verdict: got.Verdict, first: got.Verdict}, nil
	case g.Aggregation == problem.PassFail:
		return grade{score: new(big.Rat), verdict: Accepted}, nil
	}
	worth := g.WorthOfTest()
	score, err := creditsOf(got).least(got.Name, worth, g.Legacy != nil)
	if err != nil {
		return grade{}, err
	} else if score == nil {
		return grade{}, result.FaultTempProse(s.problem.Judges()[0].Path,
			"on test %s it gave %s", got.Name, "no score.txt, which a group with no max_score needs")
	}
	// To the format an accepted output is accepted whatever its score. To testlib it is not.
	_, byFormat := creditsOf(got).fromFile()
	short := !byFormat && worth != nil && unit.Round(score) < unit.Round(worth)
	return grade{score: score, verdict: Accepted, short: short}, nil
}

// fallsShort reports whether testlib gave a test less than it needs to pass in an all-or-nothing group.
func fallsShort(g *problem.Group, given credits) bool {
	if _, byFormat := given.fromFile(); byFormat || g.Aggregation != problem.PassFail {
		return false
	} else if g.Unscored {
		return fallsShortOnSample(given)
	}
	return !given.areFull(g.Max.Rat())
}

// fallsShortOnSample is for a scored problem. A sample has no worth that points could be held against.
func fallsShortOnSample(given credits) bool {
	return slices.ContainsFunc(given, func(c credit) bool {
		if !c.testlib || c.number != nil && c.scaleFor(true) == problem.Points {
			return false
		}
		return !c.isFull(hundred)
	})
}

// checkScoreFiles holds a validator to where the current format lets it write a score.
func checkScoreFiles(g *problem.Group, got TestResult) error {
	given, written := creditsOf(got).fromFile()
	switch {
	case !written || g.Legacy != nil || g.Unscored:
		return nil
	case got.Verdict != Accepted:
		return result.FaultTempProse(given.giver, "on test %s it gave %s", got.Name, "a score to an output that it refused")
	case g.Aggregation == problem.PassFail:
		return result.FaultTempProse(given.giver, "on test %s it gave %s", got.Name, "a score, but the group is pass-fail")
	}
	return nil
}
