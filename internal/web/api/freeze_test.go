package api_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// everythingSeenBy reads all that a contestant or a stranger can about the contest r and the problem sum.
func everythingSeenBy(u user) string {
	var seen strings.Builder
	for _, path := range []string{
		"/contests", "/contests/r", "/contests/r/leaderboard", "/contests/r/leaderboard?search=ann", "/contests/r/leaderboard?public=false",
		"/contests/r/leaderboard.csv", "/contests/r/messages", "/contests/r/statistics", "/contests/r/reveal?step=9", "/contests/r/entries",
		"/contests/r/qualifiers.csv", "/leaderboard", "/problems", "/problems/sum", "/problems/sum/solution", "/submissions", "/submissions?user=ann",
		"/submissions?user=*&verdict=accepted", "/submissions/3", "/submissions/3/source", "/rejudges", "/users/ann", "/submissions/3/events",
	} {
		r := u.send("GET "+path, nil)
		fmt.Fprintln(&seen, path, r.Status, string(r.Body))
	}
	fmt.Fprintln(&seen, u.get("/contests/r/leaderboard.xlsx").unzip()["xl/worksheets/sheet1.xml"])
	return regexp.MustCompile(`"now":"[^"]*"`).ReplaceAllString(seen.String(), "")
}

func TestNothingThatOthersReachDependsOnAFrozenVerdict(t *testing.T) {
	for format, frozenRow := range map[string]string{"icpc": "ann 0 3", "ioi": "ann 0 3", "hunt": "ann 0 0"} {
		t.Run(format, func(t *testing.T) {
			s := newSite(t, "a")
			s.contest("r", format, object{"freeze_at": s.minute(50), "qualify": 1}, "sum a")
			ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
			s.play(ann, "r", "sum", 10, wrong)
			s.play(bob, "r", "a", 49.99, stars(1))
			ids := []string{s.submitAt(ann, "r", "sum", 50), ann.submit("r", "sum"), ann.submit("r", "sum"), ann.submit("r", "a")}
			s.end("r")
			before := [2]string{everythingSeenBy(bob), everythingSeenBy(s.stranger)}
			unchanged := func() {
				t.Helper()
				if after := [2]string{everythingSeenBy(bob), everythingSeenBy(s.stranger)}; after != before {
					t.Errorf("others saw\n%s\nand now see\n%s", before, after)
				}
			}
			s.judge(ids[0], broken)
			s.judge(ids[1], right)
			s.judge(ids[2], wrong)
			s.judge(ids[3], right)
			unchanged()
			s.admin.do("POST /submissions/"+ids[0]+"/rejudge", nil)
			s.judge(ids[0], right)
			unchanged()

			bob.get("/contests/r/leaderboard").has("frozen items.0.user items.0.qualified", "true bob true").has("items.1.user items.1.solved items.1.problems.0.pending", frozenRow)
			ann.get("/submissions?contest=r").has("items: verdict", "accepted; wrong_answer; accepted; accepted; wrong_answer")
			s.admin.get("/contests/r/leaderboard").has("frozen items.0.user items.0.solved", "false ann 2")
			s.admin.get("/contests/r/leaderboard?public=true").has("frozen items.0.user", "true bob")
			s.admin.refused("409 not_over", "POST /contests/r/finalise", nil)
			s.admin.refused("409 in_contest", "POST /contests/r/release", nil)

			s.admin.do("POST /contests/r/unfreeze", nil).has("frozen", "false")
			bob.get("/contests/r/leaderboard").has("frozen items.0.user items.0.solved items.0.problems.0.first", "false ann 2 true")
			bob.get("/leaderboard").has("items: user solved", "ann 1")
		})
	}
}

func TestAFreezeThatHasNotComeCannotBeLiftedAndOneAfterTheEndHoldsNothing(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"freeze_at": s.minute(150)}, "a")
	s.admin.refused("409 not_frozen", "POST /contests/r/unfreeze", nil)
	s.admin.do("PATCH /contests/r", object{"ends_at": s.minute(60), "freeze_at": s.minute(60)}).has("frozen", "false")
	s.admin.do("POST /contests/r/unfreeze", nil)
	s.admin.do("POST /contests/r/release", nil)
	s.admin.do("PATCH /contests/r", object{"ends_at": s.minute(200)}).has("frozen", "true")
}

func TestPracticeCountsAContestOnceItIsOver(t *testing.T) {
	s := newSite(t)
	s.stranger.get("/leaderboard").has("items: user", "")
	s.contest("r", "icpc", nil, "sum")
	s.judge(s.entrant("ann", "r").submit("r", "sum"), right)
	s.Query(t, `UPDATE contests SET ends_at = now()`) // as time alone would
	s.stranger.get("/leaderboard").has("items: user points", "ann 6")
	s.admin.do("PATCH /contests/r", object{"ends_at": s.minute(200)})
	s.stranger.get("/leaderboard").has("items: user", "")
}

func TestARevealGoesFromTheBottomAndChangesNothing(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", object{"freeze_at": s.minute(50)}, "a b")
	ann, bob, cy := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy", "r")
	s.play(ann, "r", "a", 10, right)
	s.play(bob, "r", "a", 20, right)
	s.play(ann, "r", "b", 60, wrong)
	s.play(bob, "r", "b", 61, wrong)
	s.play(cy, "r", "a", 62, right)
	s.play(cy, "r", "b", 63, right)
	s.admin.refused("409 not_over", "GET /contests/r/reveal", nil)
	s.end("r")
	const columns = "items: user solved problems.1.pending"
	steps := []string{"ann 1 1; bob 1 1; cy 0 1", "ann 1 1; bob 1 1; cy 1 1", "cy 2 0; ann 1 1; bob 1 1", "cy 2 0; ann 1 1; bob 1 0", "cy 2 0; ann 1 0; bob 1 0"}
	for step, want := range steps {
		s.admin.get(fmt.Sprint("/contests/r/reveal?step=", step)).has(columns, want).has("done", fmt.Sprint(step == len(steps)-1))
	}
	// With steps for the top row only, the winner is still not given away at the start.
	s.admin.get("/contests/r/reveal?top=1").has(columns, steps[0])
	s.admin.get("/contests/r/reveal?top=1&step=2").has(columns, steps[4]).has("done", "true")
	s.stranger.get("/contests/r/leaderboard").has(columns, steps[0])
}
