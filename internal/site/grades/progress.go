package grades

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// worstFailures is how many tests or inputs a problem lists.
const worstFailures = 10

// Progress says where a contest's entrants are stuck. It is about learning and not about marks, so all that they have
// sent is in it, whenever that was.
type Progress struct {
	Entrants   int
	NotStarted []contest.Identity // on any problem
	Problems   []ProblemProgress
}

// ProblemProgress has each entrant in one of Solved, Stuck, Waiting and NotStarted.
type ProblemProgress struct {
	contest.Problem
	Solved int
	Stuck  []Stuck
	// Waiting have sent only what is not judged yet, or what we failed to judge.
	Waiting    []contest.Identity
	NotStarted []contest.Identity

	// The rest is about the latest tries of those who are stuck, and has the commonest first.
	Verdicts []VerdictCount
	// Tests have no name if they are secret, and the actor may not know it.
	Tests  []store.FailedTest
	Inputs []FailedInput
}

// Stuck is someone who has tried without success.
type Stuck struct {
	contest.Identity
	Tries  int             // that have a verdict, other than a judge error
	Latest contest.Attempt // of those
}

// VerdictCount is a number of entrants.
type VerdictCount struct {
	Verdict result.Verdict
	Count   int
}

// FailedInput is an input of a puzzle, as its players were shown it.
type FailedInput struct {
	store.Failures
	Call     string
	Expected string
}

// Progress is for the contest's staff. It leaves out the disqualified, and in a class all but its students.
func (s *Service) Progress(ctx context.Context, c access.Contest) (Progress, error) {
	if err := c.CheckStaff(); err != nil {
		return Progress{}, err
	}
	students, err := s.Store.Students(ctx, c.Class.ID, "")
	if err != nil {
		return Progress{}, err
	}
	isStudent := map[int64]bool{}
	for _, student := range students {
		isStudent[student.ID] = true
	}
	var progress Progress
	for _, p := range c.Problems {
		progress.Problems = append(progress.Problems, ProblemProgress{Problem: p})
	}
	take := func(p contest.Participant, attempts []contest.Attempt) {
		if !p.Disqualified && (!c.IsForClass() || isStudent[p.Members[0]]) {
			progress.add(p.Identity, attempts)
		}
	}
	if _, err := s.Store.BoardChanges(ctx, c.ID, store.FromTheStart, take); err != nil {
		return Progress{}, err
	}
	slices.SortFunc(progress.NotStarted, byNumber)
	for i := range progress.Problems {
		progress.Problems[i].sort()
		if err := s.addFailures(ctx, c, &progress.Problems[i]); err != nil {
			return Progress{}, err
		}
	}
	return progress, nil
}

func (p *Progress) add(who contest.Identity, attempts []contest.Attempt) {
	atProblem := map[int64][]contest.Attempt{}
	for _, attempt := range attempts {
		atProblem[attempt.Problem] = append(atProblem[attempt.Problem], attempt)
	}
	hasStarted := false
	for i := range p.Problems {
		sent := atProblem[p.Problems[i].ID]
		hasStarted = hasStarted || len(sent) > 0
		p.Problems[i].add(who, sent)
	}
	p.Entrants++
	if !hasStarted {
		p.NotStarted = append(p.NotStarted, who)
	}
}

func (p *ProblemProgress) add(who contest.Identity, sent []contest.Attempt) {
	stuck := Stuck{Identity: who}
	for _, attempt := range sent {
		if attempt.Verdict == result.Accepted {
			p.Solved++
			return
		}
		if attempt.Verdict == "" || attempt.Verdict == result.JudgeError {
			continue
		}
		stuck.Tries++
		if cmp.Or(attempt.At.Compare(stuck.Latest.At), cmp.Compare(attempt.ID, stuck.Latest.ID)) > 0 {
			stuck.Latest = attempt
		}
	}
	switch {
	case stuck.Tries > 0:
		p.Stuck = append(p.Stuck, stuck)
	case len(sent) > 0:
		p.Waiting = append(p.Waiting, who)
	default:
		p.NotStarted = append(p.NotStarted, who)
	}
}

// sort puts first those who have tried the most.
func (p *ProblemProgress) sort() {
	slices.SortFunc(p.Stuck, func(a, b Stuck) int { return cmp.Or(b.Tries-a.Tries, byNumber(a.Identity, b.Identity)) })
	slices.SortFunc(p.Waiting, byNumber)
	slices.SortFunc(p.NotStarted, byNumber)
}

func byNumber(a, b contest.Identity) int {
	return cmp.Or(cmp.Compare(a.StudentNumber, b.StudentNumber), cmp.Compare(a.User, b.User))
}

func (s *Service) addFailures(ctx context.Context, c access.Contest, p *ProblemProgress) (err error) {
	if len(p.Stuck) == 0 {
		return nil
	}
	var latest []int64
	counts := map[result.Verdict]int{}
	for _, stuck := range p.Stuck {
		latest = append(latest, stuck.Latest.ID)
		counts[stuck.Latest.Verdict]++
	}
	for _, verdict := range slices.Sorted(maps.Keys(counts)) {
		p.Verdicts = append(p.Verdicts, VerdictCount{Verdict: verdict, Count: counts[verdict]})
	}
	slices.SortStableFunc(p.Verdicts, func(a, b VerdictCount) int { return b.Count - a.Count })

	if p.Puzzle {
		p.Inputs, err = s.failedInputs(ctx, latest)
		return err
	}
	p.Tests, err = s.Store.FailedTests(ctx, latest, worstFailures)
	if err != nil {
		return err
	}
	for i, test := range p.Tests {
		if !test.Sample && !c.SeesSecretsOf(p.Slug) {
			p.Tests[i].Name = ""
		}
	}
	return nil
}

func (s *Service) failedInputs(ctx context.Context, submissionIDs []int64) ([]FailedInput, error) {
	stored, err := s.Store.FailedInputs(ctx, submissionIDs, worstFailures)
	if err != nil {
		return nil, err
	}
	inputs := make([]FailedInput, len(stored))
	for i, input := range stored {
		inputs[i] = FailedInput{
			Failures: input.Failures,
			Call:     input.Spec.Call(input.Row),
			Expected: input.Row.Show("expected", input.Spec.Returns, input.Row.Expected),
		}
	}
	return inputs, nil
}
