package api_test

import "testing"

func TestAnICPCBoardRanksBySolvesPenaltyAndLastSolve(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", object{"qualify": 2}, "a b")
	ann, bob, cy, dee, eve := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy", "r"), s.entrant("dee", "r"), s.entrant("eve", "r")
	s.play(ann, "r", "a", 1, broken)
	s.play(ann, "r", "a", 2, failed)
	s.play(ann, "r", "a", 3, wrong)
	s.play(ann, "r", "a", 10.9, right)
	s.play(ann, "r", "a", 11, wrong)
	s.play(ann, "r", "b", 20.9, right)
	// These two have ann's penalty and a later last solve. The verdict of the first to solve comes last.
	early := s.submitAt(bob, "r", "a", 10.1)
	s.play(cy, "r", "a", 10.2, right)
	s.stranger.get("/contests/r/leaderboard?search=cy").has("items: problems.0.first", "true")
	s.judge(early, right)
	s.play(bob, "r", "b", 40.9, right)
	s.play(cy, "r", "b", 40, right)
	s.play(dee, "r", "a", 0, wrong)
	s.play(dee, "r", "b", 90, right)
	s.submitAt(eve, "r", "a", 5)
	s.stranger.get("/contests/r/leaderboard").
		has("items: rank user solved penalty qualified", "1 ann 2 50 true; 2 bob 2 50 true; 2 cy 2 50 true; 4 dee 1 90 false; 5 eve 0 0 false").
		has("items: problems.0.tries problems.0.pending problems.0.first", "2 0 false; 1 0 true; 1 0 false; 1 0 false; 0 1 false")
}

func TestAHuntCountsTheBestRatingAndTheEarlierLastImprovement(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "hunt", object{"base": 1, "sectors": []object{{"problems": []object{{"slug": "a"}, {"slug": "b", "weight": 10}}}}})
	ann, bob, cy := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy", "r")
	s.play(ann, "r", "a", 1, stars(1))
	s.play(ann, "r", "a", 30, stars(3))
	s.play(bob, "r", "a", 10, wrong)
	s.play(bob, "r", "a", 20, stars(3))
	s.play(bob, "r", "a", 40, stars(3))
	s.play(bob, "r", "a", 50, stars(1))
	id := s.play(cy, "r", "b", 60, stars(2))
	s.stranger.get("/contests/r/leaderboard").has("items: rank user points penalty problems.0.stars", "1 cy 30 0 -; 2 bob 8 0 3; 3 ann 8 0 3")
	cy.get("/submissions/"+id).has("rating points", "2 30")
}

func TestAnIOIBoardSumsEachGroupsBestExactly(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "ioi", object{"qualify": 5}, "a b")
	ann, bob, cy, dee := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy", "r"), s.entrant("dee", "r")
	s.play(ann, "r", "a", 1, scored("0.1", "0", "57.7"))
	s.play(ann, "r", "a", 2, scored("0", "0.2", "1"))
	s.play(bob, "r", "a", 90, scored("0", "0", "58"))
	s.play(cy, "r", "a", 5, scored("20", "20", "0"))
	s.play(cy, "r", "a", 6, scored("0", "0", "60"))
	s.play(cy, "r", "b", 7, right)
	s.play(dee, "r", "b", 8, wrong)
	s.stranger.get("/contests/r/leaderboard").has("items: rank user points solved qualified", "1 cy 200 2 true; 2 ann 58 0 true; 2 bob 58 0 true; 4 dee 0 0 false")
}

func TestSubmissionTimeDecidesAndTheBoardFollowsEdits(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	s.play(ann, "r", "a", 10, right)
	last := bob.submit("r", "a")
	s.end("r")
	s.judge(last, right)
	s.stranger.get("/contests/r/leaderboard").has("items: user solved", "ann 1; bob 1")
	for _, c := range []struct {
		start, end float64
		want       string
	}{{10, 50, "ann 1 0; bob 0 0"}, {5, 10, "ann 0 0; bob 0 0"}, {5, 10.01, "ann 1 5; bob 0 0"}, {10.01, 50, "ann 0 0; bob 0 0"}} {
		s.admin.do("PATCH /contests/r", object{"starts_at": s.minute(c.start), "ends_at": s.minute(c.end)})
		s.stranger.get("/contests/r/leaderboard").has("items: user solved penalty", c.want)
	}
}

func TestUnofficialEntrantsAreRankedApartAndDisqualifiedOnesNotAtAll(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"qualify": 1}, "a")
	guest, ann, bob := s.entrant("guest", "r"), s.entrant("ann", "r"), s.entrant("bob", "r")
	s.admin.do("PUT /contests/r/entries/guest", object{"official": false})
	for i, u := range []user{guest, ann, bob} {
		s.play(u, "r", "a", float64(i), right)
	}
	const columns, whole = "items: rank user official qualified problems.0.first", "1 ann true true true; 2 bob true false false; 1 guest false false false"
	s.stranger.get("/contests/r/leaderboard").has(columns, whole)
	s.admin.do("PUT /contests/r/entries/ann", object{"disqualified": true})
	s.stranger.get("/contests/r/leaderboard").has(columns, "1 bob true true true; 1 guest false false false")
	ann.refused("403 disqualified", "POST /submissions", entry("r", "a"))
	ann.refused("403 disqualified", "POST /contests/r/entries", nil)
	ann.refused("404 no_problem", "GET /problems/a", nil)
	s.admin.get("/contests/r/entries").has("items: user official disqualified", "ann true true; bob true false; guest false false")
	s.admin.do("PUT /contests/r/entries/ann", object{"disqualified": false})
	s.stranger.get("/contests/r/leaderboard").has(columns, whole)
}

func TestABoardIsPagedSearchedAndFilteredWithTheReadersRowInView(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	var last user
	for i, name := range []string{"ann", "bob", "cy", "dee"} {
		last = s.entrant(name, "r")
		s.play(last, "r", "a", float64(i), right)
		s.stranger.get("/contests/r/leaderboard")
		s.admin.do("PATCH /users/"+name, object{"name": name + " Wang", "school": []string{"North", "南大"}[i%2], "student_number": "00777"})
	}
	first := last.get("/contests/r/leaderboard?limit=3").has("items: user", "ann; bob; cy").has("total own.rank own.name", "4 4 dee Wang").hides("00777")
	last.get("/contests/r/leaderboard?limit=3&cursor="+first.pick("next")).has("items: user", "dee").has("next", "-")
	last.get("/contests/r/leaderboard?school=%E5%8D%97%E5%A4%A7").has("items: rank user", "2 bob; 4 dee").has("total", "2")
	last.get("/contests/r/leaderboard?search=CY+wang").has("items: rank user", "3 cy").has("own.user", "dee")
	last.get("/contests/r/leaderboard?search=00777").has("total", "0")
	last.get("/contests/r/leaderboard?cursor=9223372036854775807").has("items: user", "").has("next", "-")
	s.admin.get("/contests/r/leaderboard?limit=1").has("items: student_number", "00777")
}
