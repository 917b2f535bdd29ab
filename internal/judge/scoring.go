package judge

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"quarry/internal/problem"
	"quarry/internal/unit"
)

// grade is how a program did on a test or a group.
type grade struct {
	score *big.Rat
	// verdict is by the package's own rules. first is that of the first test that failed, if any did.
	verdict, first Verdict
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
	report.Score, report.MaxScore, report.Verdict = unit.Round(total.score), r.problem.MaxScore, verdictOf(root, total)
	report.Graded, report.GroupScores = total.verdict, map[string]unit.Score{}
	for name, g := range s.grades {
		report.GroupScores[name] = unit.Round(g.score)
	}
	for _, g := range summands(root) {
		result := GroupResult{Name: cmp.Or(g.Name, "secret"), MaxScore: *cmp.Or(g.Max, new(unit.Score)), Verdict: report.Verdict}
		if reached, ok := s.grades[g.Name]; ok {
			result.Score, result.Verdict = unit.Round(reached.score), verdictOf(g, reached)
		}
		report.Groups = append(report.Groups, result)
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
		if needed := s.grades[name]; needed.first != "" {
			return grade{whole.score, needed.first, needed.first}, nil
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
		err = problem.Fault("data/"+g.Name, "the group's score of %v is more than its max_score", unit.Round(whole.score))
	}
	return whole, err
}

func (s scorer) test(ctx context.Context, g *problem.Group, index int) (grade, error) {
	result, err := s.of(ctx, index)
	if err != nil {
		return grade{}, err
	}
	if result.Verdict == Accepted && result.credit.testlib && g.Aggregation == problem.PassFail && result.credit.partial() {
		result.Verdict = WrongAnswer
		s.byIndex[index] = result
	}
	failed, credit := grade{new(big.Rat), result.Verdict, result.Verdict}, result.credit
	broken := func(what string) (grade, error) {
		return failed, problem.Fault(credit.giver, "on test %s it gave %s", result.Name, what)
	}
	var worth *big.Rat // nil if there is no bound
	switch {
	case g.Legacy != nil && result.Verdict != Accepted:
		failed.score = g.Legacy.RejectScore.Rat()
		return failed, nil
	case result.Verdict != Accepted && credit.given() && !credit.testlib:
		return broken("a score to an output that it refused")
	case result.Verdict != Accepted:
		return failed, nil
	case g.Legacy != nil:
		worth = g.Legacy.AcceptScore.Rat()
	case g.Aggregation == problem.PassFail && credit.given() && !credit.testlib && !g.Unscored:
		return broken("a score, but the group is pass-fail")
	case g.Aggregation == problem.PassFail:
		return grade{new(big.Rat), Accepted, ""}, nil
	case g.Max != nil && g.Aggregation == problem.Sum:
		worth = new(big.Rat).Quo(g.Max.Rat(), big.NewRat(int64(len(g.Members)), 1))
	case g.Max != nil:
		worth = g.Max.Rat()
	}
	switch {
	case credit.points != nil && g.Legacy == nil && (credit.points.Sign() < 0 || worth != nil && unit.Round(credit.points) > unit.Round(worth)):
		return broken("a score that is negative, or more than the test is worth")
	case credit.points != nil:
		worth = credit.points
	case worth == nil:
		return broken("no score.txt, which a group with no max_score needs")
	case credit.share != nil:
		worth = new(big.Rat).Mul(worth, credit.share)
	}
	return grade{worth, Accepted, ""}, nil
}
