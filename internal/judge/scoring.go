package judge

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// grade is how a program did on a test or a group.
type grade struct {
	score *big.Rat
	// verdict is by the package's own rules, which may accept a group in which tests failed.
	verdict result.Verdict
	// firstFailure is the verdict of the first test that failed, or "" if none did.
	firstFailure result.Verdict
	// partlyRight is set if testlib accepted a test for less than its worth. The groups that require
	// the test are then not run.
	partlyRight bool
}

func failedGrade(verdict result.Verdict) grade {
	return grade{score: new(big.Rat), verdict: verdict, firstFailure: verdict}
}

// scorer works a tree of groups out from the top, and so asks only for the tests that matter.
type scorer struct {
	results *testResults
	grades  map[string]grade // of the groups that were reached, by name
}

// scoreGroups fills in the report of a scored problem.
func scoreGroups(ctx context.Context, results *testResults, report *result.Report) error {
	s := scorer{results: results, grades: map[string]grade{}}
	root := results.problem.Secret.Scoring
	total, err := s.gradeGroup(ctx, root)
	if err != nil {
		return err
	}
	report.Graded = total.verdict
	report.GroupScores = map[string]unit.Score{}
	for name, reached := range s.grades {
		report.GroupScores[name] = unit.Round(reached.score)
	}

	// In the legacy format only an accepted submission has a score.
	forfeits := root.Legacy != nil && total.verdict != result.Accepted
	if forfeits {
		total.score = new(big.Rat)
	}
	report.Score = unit.Round(total.score)
	report.MaxScore = results.problem.MaxScore
	report.Verdict = contestantsVerdict(root, total)
	for _, g := range subtasks(root) {
		subtask := s.groupResult(g, report.Verdict)
		if forfeits {
			subtask.Score = 0
		}
		report.Groups = append(report.Groups, subtask)
	}
	return nil
}

// groupResult gives a group that was never reached the verdict of the whole submission.
func (s scorer) groupResult(g *problem.Group, overall result.Verdict) result.GroupResult {
	shown := result.GroupResult{Name: cmp.Or(g.Name, "secret"), Verdict: overall}
	if g.Max != nil {
		shown.MaxScore = *g.Max
	}
	if reached, ok := s.grades[g.Name]; ok {
		shown.Score = unit.Round(reached.score)
		shown.Verdict = contestantsVerdict(g, reached)
	}
	return shown
}

// contestantsVerdict accepts the full score and nothing less. Where there is no full score, or it is 0,
// all tests must pass.
func contestantsVerdict(g *problem.Group, earned grade) result.Verdict {
	if g.Max == nil || *g.Max == 0 {
		return cmp.Or(earned.firstFailure, result.Accepted)
	}
	if unit.Round(earned.score) >= *g.Max {
		return result.Accepted
	}
	return cmp.Or(earned.firstFailure, result.WrongAnswer)
}

// subtasks lists the groups whose scores add up to g's. Where its parts do not, that is g itself.
func subtasks(g *problem.Group) []*problem.Group {
	isTop := g.Name == "" || g.Name == "secret"
	holdsTests := slices.ContainsFunc(g.Members, func(m problem.Member) bool { return m.Group == nil })
	if !isTop || holdsTests || g.Aggregation != problem.Sum {
		return []*problem.Group{g}
	}
	var groups []*problem.Group
	for _, member := range g.Members {
		part := member.Group
		worthlessSamples := part.Name == "sample" && part.Max != nil && *part.Max == 0
		if !part.Unscored && !worthlessSamples {
			groups = append(groups, subtasks(part)...)
		}
	}
	return groups
}

// gradeGroup also records the grade, for the report and for the groups that require this one.
func (s scorer) gradeGroup(ctx context.Context, g *problem.Group) (grade, error) {
	for _, name := range g.Requires {
		required := s.grades[name]
		if required.firstFailure != "" || required.partlyRight {
			skipped := failedGrade(cmp.Or(required.firstFailure, result.WrongAnswer))
			s.grades[g.Name] = skipped
			return skipped, nil
		}
	}
	parts, err := s.gradeMembers(ctx, g)
	if err != nil {
		return grade{}, err
	}
	whole := combine(g, parts)
	if g.Legacy == nil && g.Max != nil && unit.Round(whole.score) > *g.Max {
		tooHigh := i18n.Say("judge.group_score_too_high", "score", unit.Round(whole.score))
		return grade{}, result.Fault("data/"+g.Name, tooHigh)
	}
	s.grades[g.Name] = whole
	return whole, nil
}

// gradeMembers returns the grades that count towards a group, up to a failure that settles it.
func (s scorer) gradeMembers(ctx context.Context, g *problem.Group) ([]grade, error) {
	var parts []grade
	for _, member := range g.Members {
		part, err := s.gradeMember(ctx, g, member)
		if err != nil {
			return nil, err
		}
		if member.Group != nil && member.Group.Unscored {
			continue
		}
		parts = append(parts, part)
		if part.verdict != result.Accepted && stopsAfterFailure(g, member) {
			break
		}
	}
	return parts, nil
}

func (s scorer) gradeMember(ctx context.Context, g *problem.Group, member problem.Member) (grade, error) {
	if member.Group != nil {
		return s.gradeGroup(ctx, member.Group)
	}
	return s.gradeTest(ctx, g, member.Test)
}

func stopsAfterFailure(g *problem.Group, failed problem.Member) bool {
	if g.Legacy != nil {
		return !g.Legacy.Continue
	}
	// A failed test scores 0, which settles a minimum or a product. A failed group may still have scored something.
	settledByZero := g.Aggregation == problem.Min || g.Aggregation == problem.Product
	return g.Aggregation == problem.PassFail || settledByZero && failed.Group == nil
}

// combine makes a group's grade from those of its members.
func combine(g *problem.Group, parts []grade) grade {
	whole := grade{verdict: packagesVerdict(g, parts)}
	var scores []*big.Rat
	for _, part := range parts {
		scores = append(scores, part.score)
		whole.firstFailure = cmp.Or(whole.firstFailure, part.firstFailure)
		whole.partlyRight = whole.partlyRight || part.partlyRight
	}
	switch {
	case g.Aggregation == problem.Product:
		whole.score = problem.ProductOfShares(scores, g.Max.Rat())
	case g.Aggregation != problem.PassFail:
		whole.score = g.Aggregation.Of(scores)
	case whole.firstFailure == "":
		whole.score = g.Max.Rat()
	default:
		whole.score = new(big.Rat)
	}
	return whole
}

// bySeverity orders verdicts for the legacy format's worst_error.
var bySeverity = []result.Verdict{
	result.Accepted, result.WrongAnswer, result.OutputLimit, result.TimeLimit, result.MemoryLimit, result.RuntimeError,
}

// packagesVerdict is that of the first member that failed, unless a legacy group's flags say otherwise.
func packagesVerdict(g *problem.Group, parts []grade) result.Verdict {
	legacy := g.Legacy
	anyAccepted := slices.ContainsFunc(parts, func(part grade) bool { return part.verdict == result.Accepted })
	if legacy != nil && (legacy.AlwaysAccept || legacy.AcceptIfAny && anyAccepted) {
		return result.Accepted
	}
	worstCounts := legacy != nil && !legacy.FirstError
	verdict := result.Accepted
	for _, part := range parts {
		isWorse := slices.Index(bySeverity, part.verdict) > slices.Index(bySeverity, verdict)
		if verdict == result.Accepted || worstCounts && isWorse {
			verdict = part.verdict
		}
	}
	return verdict
}

func (s scorer) gradeTest(ctx context.Context, g *problem.Group, index int) (grade, error) {
	test, err := s.results.get(ctx, index)
	if err != nil {
		return grade{}, err
	}
	if test.Verdict == result.Accepted && test.credits.fallShortIn(g) {
		test.Verdict = result.WrongAnswer
		s.results.overrule(index, test.Verdict)
	}
	if err := checkScoreFiles(g, test); err != nil {
		return grade{}, err
	}
	if test.Verdict != result.Accepted {
		failed := failedGrade(test.Verdict)
		if g.Legacy != nil {
			failed.score = g.Legacy.RejectScore.Rat()
		}
		return failed, nil
	}
	if g.Aggregation == problem.PassFail {
		return grade{score: new(big.Rat), verdict: result.Accepted}, nil
	}

	worth := g.WorthOfTest()
	score, err := test.credits.leastScore(test.Name, worth, g.Legacy != nil)
	if err != nil {
		return grade{}, err
	}
	if score == nil {
		giver := s.results.problem.Judges()[0].Path
		return grade{}, badScore(giver, test.Name, i18n.Say("judge.gave_no_score"))
	}
	_, inScoreFile := test.credits.fromScoreFile()
	partlyRight := !inScoreFile && worth != nil && unit.Round(score) < unit.Round(worth)
	return grade{score: score, verdict: result.Accepted, partlyRight: partlyRight}, nil
}

// checkScoreFiles holds a validator to where the current format lets it write a score.
func checkScoreFiles(g *problem.Group, test judgedTest) error {
	given, written := test.credits.fromScoreFile()
	switch {
	case !written || g.Legacy != nil || g.Unscored:
		return nil
	case test.Verdict != result.Accepted:
		return badScore(given.giver, test.Name, i18n.Say("judge.gave_score_to_refused"))
	case g.Aggregation == problem.PassFail:
		return badScore(given.giver, test.Name, i18n.Say("judge.gave_score_in_pass_fail"))
	}
	return nil
}
