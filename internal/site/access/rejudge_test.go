package access

import (
	"fmt"
	"testing"
)

func TestARejudgeOfPracticeIsForAllOfAProblemsSetters(t *testing.T) {
	for facts, readers := range map[RejudgeFacts]string{
		{StarterID: owner.ID}: "owner admin",
		{}:                    "admin",
		{PracticeOnly: true}:  editors,
	} {
		mayRead := func(p person) bool {
			facts.Role = p.staffRole
			return MayReadRejudge(p.Actor, facts)
		}
		checkEveryone(t, fmt.Sprintf("%+v", facts), mayRead, only(readers))
	}
}

func TestTheCauseOfAJudgeErrorInAContestIsForAdmins(t *testing.T) {
	for inContest, want := range map[bool]answers{true: only("admin"), false: all("true")} {
		seesCause := func(p person) bool { return SeesWhyRejudgeFailed(p.Actor, inContest) }
		checkEveryone(t, fmt.Sprint("a cause, in a contest ", inContest), seesCause, want)
	}
}

func TestOnlyOrganisersRescoreAContest(t *testing.T) {
	for entry, want := range map[*EntryFacts]string{nil: editors, {}: "admin"} {
		mayRejudge := func(p person) bool {
			return MayRejudgeSubmission(p.Actor, SubmissionFacts{UserID: p.ID, Role: p.staffRole, Entry: entry})
		}
		checkEveryone(t, fmt.Sprint("their own, in ", entry), mayRejudge, only(want))
	}

	ofPractice := RejudgeFacts{PracticeOnly: true}
	forEditors := answers{allowed: editors, "forbidden setters_only": others}
	settersWait := answers{allowed: "admin", "forbidden in_contest": "owner cosetter", "forbidden setters_only": others}
	checkProblems(t, func(p Problem) error { return p.CheckApplyRejudge(ofPractice) }, []problemCase{
		{public, forEditors},
		{inUse, settersWait},
	})
	checkProblems(t, func(p Problem) error { return p.CheckApplyRejudge(RejudgeFacts{}) }, []problemCase{
		{public, answers{allowed: "admin", "forbidden organisers_rejudge": "owner cosetter", "forbidden setters_only": others}},
	})
	checkProblems(t, func(p Problem) error { return p.CheckReviewRejudge(ofPractice) }, []problemCase{{inUse, forEditors}})
	checkProblems(t, func(p Problem) error { return p.CheckReviewRejudge(RejudgeFacts{}) }, []problemCase{
		{public, forEditors},
		{inUse, settersWait},
	})
}
