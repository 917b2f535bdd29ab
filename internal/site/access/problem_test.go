package access

import (
	"fmt"
	"testing"
)

var (
	draft   = ProblemFacts{Slug: "ring", Public: true}
	private = ProblemFacts{Slug: "ring", Published: 1}
	public  = ProblemFacts{Slug: "ring", Published: 1, Public: true}
	inUse   = ProblemFacts{Slug: "ring", Published: 1, Public: true, InContest: true}
)

// problemCase is what a rule answers to everyone on one problem.
type problemCase struct {
	facts ProblemFacts
	want  answers
}

func checkProblems[T any](t *testing.T, rule func(Problem) T, cases []problemCase) {
	t.Helper()
	for _, c := range cases {
		checkEveryone(t, fmt.Sprintf("%+v", c.facts), func(p person) T { return rule(p.to(c.facts)) }, c.want)
	}
}

func TestAProblemIsADraftUntilItIsPublished(t *testing.T) {
	for facts, want := range map[ProblemFacts]string{
		{}: "draft", draft: "draft", private: "private", public: "public",
	} {
		if got := facts.Visibility(); got != want {
			t.Errorf("%+v: got %s, want %s", facts, got, want)
		}
	}
}

func TestOnlyStaffPractiseAProblemThatIsNotPublic(t *testing.T) {
	checkProblems(t, Problem.MayPractise, []problemCase{
		{draft, only(staff)},
		{private, only(staff)},
		{public, all("true")},
		{inUse, all("true")},
	})
}

func TestSubmittingInPracticeNeedsOnlyAnAccount(t *testing.T) {
	checkProblems(t, Problem.CheckSubmit, []problemCase{{inUse, answers{signIn: "stranger", allowed: others}}})
}

func TestOnlyItsSettersEditAProblemAndAHiddenOneDoesNotExistToOutsiders(t *testing.T) {
	hidden := answers{
		allowed:                  editors,
		"forbidden setters_only": "demoted tester testingSetter",
		"not found no_problem":   others,
	}
	checkProblems(t, Problem.CheckEdit, []problemCase{
		{draft, hidden},
		{private, hidden},
		{public, answers{allowed: editors, "forbidden setters_only": others}},
		{inUse, answers{allowed: editors, "forbidden setters_only": others}},
	})
}

func TestOnlyTheOwnerAndAdminsNameAProblemsStaff(t *testing.T) {
	checkProblems(t, Problem.CheckChangeStaff, []problemCase{
		{public, answers{
			allowed:                  "owner admin",
			"forbidden owner_only":   "cosetter",
			"forbidden setters_only": others,
		}},
		{private, answers{
			allowed:                  "owner admin",
			"forbidden owner_only":   "cosetter",
			"forbidden setters_only": "demoted tester testingSetter",
			"not found no_problem":   others,
		}},
	})
}

func TestOnlyAdminsRejudgeAProblemThatAContestIsUsing(t *testing.T) {
	checkProblems(t, Problem.CheckRejudge, []problemCase{
		{public, answers{allowed: editors, "forbidden setters_only": others}},
		{inUse, answers{allowed: "admin", "forbidden in_contest": "owner cosetter", "forbidden setters_only": others}},
		{ProblemFacts{Published: 1, InContest: true}, answers{
			allowed:                  "admin",
			"forbidden in_contest":   "owner cosetter",
			"forbidden setters_only": "demoted tester testingSetter",
			"not found no_problem":   others,
		}},
	})
}

func solved(facts ProblemFacts) ProblemFacts {
	facts.Stars = 1
	return facts
}

func givenUp(facts ProblemFacts) ProblemFacts {
	facts.GaveUp = true
	return facts
}

func TestAnEditorialIsForSettersAndOutsideContestsForThoseWhoSolvedOrGaveUp(t *testing.T) {
	withheld := answers{allowed: editors, "forbidden in_contest": others}
	checkProblems(t, Problem.CheckAskForWriteUp, []problemCase{{public, all(allowed)}, {inUse, withheld}})
	checkProblems(t, Problem.CheckReadWriteUp, []problemCase{
		{public, answers{allowed: editors, "forbidden unsolved": others}},
		{solved(public), all(allowed)},
		{givenUp(public), all(allowed)},
		{inUse, withheld},
		{solved(inUse), withheld},
		{givenUp(inUse), withheld},
	})
}

func TestNobodySearchesForAFailingInputWhileAContestUsesTheProblem(t *testing.T) {
	checkProblems(t, Problem.CheckStress, []problemCase{{public, all(allowed)}, {inUse, all("forbidden in_contest")}})
}

func TestAProblemThatIsKeptForAContestHelpsOnlyItsStaff(t *testing.T) {
	for _, rule := range []func(Problem) error{Problem.CheckAskForWriteUp, Problem.CheckStress} {
		checkProblems(t, rule, []problemCase{
			{private, all(allowed)},
			{ProblemFacts{Published: 1, Reserved: true}, answers{allowed: staff, "forbidden in_contest": others}},
			{ProblemFacts{Published: 1, Public: true, Reserved: true}, all(allowed)},
		})
	}
}

func TestThoseWhoHadHelpDoNotCountOnThePracticeBoard(t *testing.T) {
	thoseWithNoRole := answers{"false": "owner cosetter demoted tester testingSetter", "true": others}
	checkProblems(t, Problem.CountsOnPracticeBoard, []problemCase{
		{public, thoseWithNoRole},
		{givenUp(public), all("false")},
		{ProblemFacts{Published: 1, Public: true, WasStaff: true}, all("false")},
		{private, all("false")},
		{draft, all("false")},
	})
	throughAContest := func(p Problem) bool {
		p.Contest = &Contest{}
		return p.CountsOnPracticeBoard()
	}
	checkProblems(t, throughAContest, []problemCase{
		{public, thoseWithNoRole},
		{private, answers{"false": staff, "true": others}},
		{givenUp(private), all("false")},
	})
}

func TestAContestKeepsPrivateOnlyAProblemThatIsStillASecret(t *testing.T) {
	for _, c := range []struct{ isOpen, isReserved, want bool }{
		{false, true, true}, {true, true, false}, {false, false, false}, {true, false, false},
	} {
		if got := MustStayPrivate(c.isOpen, c.isReserved); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
