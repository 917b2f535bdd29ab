package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"quarry/internal/problem/puzzle"
	"quarry/internal/site/access"
)

func teamOf(name, members string) object {
	return object{"name": name, "members": strings.Fields(members)}
}

// team enters one of new accounts, and returns its path and its members.
func (s *site) team(contest, name, members string) (path string, users []user) {
	s.t.Helper()
	for member := range strings.FieldsSeq(members) {
		users = append(users, s.account(member, access.Contestant))
	}
	path = "/contests/" + contest + "/teams"
	return path + "/" + s.admin.do("POST "+path, teamOf(name, members)).pick("id"), users
}

func TestMembersShareARowTheirSubmissionsAndTheirMessages(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"medals": object{"gold": 1, "silver": 1}}, "sum a")
	_, owls := s.team("r", "Owls / 猫头鹰", "ann bob")
	ann, bob, cat := owls[0], owls[1], s.entrant("cat", "r")
	first := s.play(ann, "r", "a", 10, wrong)
	second := s.play(bob, "r", "a", 20, right)
	rivals := s.play(cat, "r", "a", 50, right)
	practice := ann.submit("", "sum")

	bob.get("/contests/r/leaderboard").
		has("items: user members penalty medal", "Owls / 猫头鹰 [ann bob] 40 gold; cat - 50 silver").has("own.rank", "1")
	s.stranger.get("/contests/r/leaderboard?search=BOB").has("items: rank", "1")
	s.stranger.get("/contests/r/leaderboard.csv").mentions("qualified,members,member_names,medal,sum,a", `"ann, bob",gold,`, ",,,silver,")
	bob.get("/contests/r").has("own_entry.user", "Owls / 猫头鹰")

	for _, list := range []string{"/submissions", "/submissions?contest=r", "/submissions?problem=a"} {
		bob.get(list).has("items: id user", second+" bob; "+first+" ann")
	}
	bob.get("/submissions?limit=1&cursor="+second).has("items: id", first)
	bob.get("/submissions?user=bob").has("items: id", second)
	cat.get("/submissions?contest=r").has("items: id", rivals)
	for _, part := range []string{"", "/source", "/events"} {
		bob.get("/submissions/" + first + part)
		cat.refused("404 no_submission", "GET /submissions/"+first+part, nil)
		bob.refused("404 no_submission", "GET /submissions/"+practice+part, nil)
	}

	question := ann.do("POST /contests/r/messages", object{"text": "Sorted?"}).pick("id")
	bobs, cats := s.watch(bob, "board=false"), s.watch(cat, "board=false")
	s.admin.do("PUT /contests/r/messages/"+question, object{"answer": "No"})
	s.announce("", "Lunch")
	bobs.gets("Sorted?No", "Lunch")
	cats.gets("Lunch")
	bob.get("/contests/r/messages").has("items: asker question answer", "- - Lunch; ann Sorted? No")
	cat.get("/contests/r/messages").hides("Sorted?")
	for range 10 {
		ann.do("POST /contests/r/messages", object{"text": "Why?"})
	}
	bob.refused("429 too_many_questions", "POST /contests/r/messages", object{"text": "Why?"})

	sources := slices.Sorted(maps.Keys(s.admin.get("/contests/r/sources.zip").unzip()))
	want := []string{"a/Owls _ 猫头鹰 (1)/1-wrong_answer.c", "a/Owls _ 猫头鹰 (1)/2-accepted.c", "a/cat/3-accepted.c"}
	if !slices.Equal(sources, want) {
		t.Errorf("got the sources %q, want %q", sources, want)
	}
}

func TestATeamSolvesAPuzzleTogetherAndSubmitsNoFasterThanOnePerson(t *testing.T) {
	s := newPuzzleSite(t)
	s.contest("r", "hunt", object{"hints": true}, "riddle")
	_, owls := s.team("r", "Owls", "ann bob")
	refuted := wrong
	refuted.Cases = []puzzle.Case{{Row: puzzle.Row{Args: []json.RawMessage{[]byte("271")}, Expected: []byte("542")}}}
	try := s.play(owls[0], "r", "riddle", 10, refuted)
	owls[1].get("/problems/riddle/rows?contest=r").mentions("542")
	s.entrant("cat", "r").get("/problems/riddle/rows?contest=r").hides("542")
	owls[1].do("POST /submissions/"+try+"/failing-line", nil)

	sent := 0
	for ; owls[sent%2].send("POST /submissions", entry("r", "riddle")).Status == http.StatusAccepted; sent++ {
		if sent == 119 {
			t.Fatal("each member has a limit of their own")
		}
	}
	if sent < 60 {
		t.Errorf("the team was refused after %d submissions", sent)
	}
}

func TestATeamsNameIsNobodyElses(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	path, members := s.team("r", "Owls", "ann")
	id := members[0].submit("r", "sum")
	s.entrant("cat", "r")
	s.account("dan", access.Contestant)
	namesake := s.account("owls", access.Contestant)

	for want, body := range map[string]object{
		"409 team_name_taken":        teamOf(" ＯWLS ", "dan"),
		"409 team_name_is_username":  teamOf("Cat", "dan"),
		"409 username_is_team_name":  teamOf("Larks", "owls"),
		"409 in_another_team":        teamOf("Larks", "dan ANN"),
		"422 invisible_in_team_name": teamOf("Ow\u200bls", "dan"),
		"422 missing_field":          teamOf(" ", "dan"),
		"422 no_member":              teamOf("Larks", "dan eve"),
		"422 repeated_member":        teamOf("Larks", "dan Dan"),
		"422 team_size":              teamOf("Larks", "a b c d e f g h i j k"),
		"422 bad_text":               teamOf(strings.Repeat("x", 201), "dan"),
	} {
		s.admin.refused(want, "POST /contests/r/teams", body)
	}
	namesake.refused("409 username_is_team_name", "POST /contests/r/entries", nil)
	s.admin.refused("409 username_is_team_name", "PUT /contests/r/entries/owls", nil)
	namesake.get("/submissions?contest=r&user=owls").has("items: id", "")
	s.admin.get("/submissions?contest=r&user=owls").has("items: id", id)

	s.admin.do("POST /contests/r/teams", teamOf("Dan", "dan")) // its own member's
	s.admin.do("PATCH "+path, object{"name": "Barn Owls", "seat": "A1"}).has("name members seat", "Barn Owls [ann] A1")
	namesake.do("POST /contests/r/entries", nil)

	var listed []string
	for cursor := ""; cursor != "-"; {
		page := s.admin.get("/contests/r/entries?limit=1&cursor=" + strings.ReplaceAll(cursor, " ", "+"))
		listed, cursor = append(listed, page.pick("items: user members")), page.pick("next")
	}
	if got, want := strings.Join(listed, "; "), "Barn Owls [ann]; cat -; Dan [dan]; owls -"; got != want {
		t.Errorf("the entries are %s, want %s", got, want)
	}
	s.admin.get("/contests/r/entries?search=ANN").has("items: user seat", "Barn Owls A1")
	s.admin.get("/contests/r/teams?search=barn").has("items: name", "Barn Owls")

	s.admin.do("PUT /contests/r/entries/barn%20owls", object{"extra_minutes": 5})
	members[0].get("/contests/r").has("own_entry.extra_minutes", "5")
	s.admin.do("PUT /contests/r/entries/barn%20owls", object{"disqualified": true})
	members[0].refused("403 disqualified", "POST /submissions", entry("r", "sum"))
}

func TestThoseEnteredAloneJoinATeamWithNothingLost(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "sum a")
	ann, bob, cat := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cat", "r")
	s.play(bob, "r", "a", 10, right)
	pending := s.submitAt(bob, "r", "sum", 20)
	s.admin.do("PUT /contests/r/entries/cat", object{"official": false, "disqualified": true})
	s.admin.get("/contests/r/leaderboard").has("items: user", "bob; ann")

	s.admin.refused("409 competing_alone", "POST /contests/r/teams", teamOf("Owls", "ann bob")).mentions("bob")
	s.admin.refused("409 member_disqualified", "POST /contests/r/teams", teamOf("Owls", "ann cat"))
	path := "/contests/r/teams/" + s.admin.do("POST /contests/r/teams", teamOf("Owls", "ann")).has("absorbed", "[ann]").pick("id")
	s.admin.do("PATCH "+path, object{"members": []string{"ann", "bob"}, "merge": true}).has("absorbed", "[bob]")
	s.judge(pending, right)
	ann.get("/contests/r/leaderboard").has("items: user solved penalty", "Owls 2 30")

	s.admin.do("PUT /contests/r/entries/cat", object{"disqualified": false})
	s.admin.do("PATCH "+path, object{"members": []string{"ann", "cat"}}).has("official", "false")
	cat.get("/contests/r/leaderboard").has("items: user members solved", "Owls [ann cat] 2")
	bob.refused("403 not_entered", "POST /submissions", entry("r", "a"))
	bob.refused("404 no_submission", "GET /submissions/"+ann.submit("r", "a"), nil)

	s.admin.refused("409 team_has_submissions", "DELETE "+path, nil)
	idle, larks := s.team("r", "Larks", "dan")
	s.admin.get("/contests/r/leaderboard").has("total", "2")
	s.admin.do("DELETE "+idle, nil)
	larks[0].get("/contests/r/leaderboard").has("total own", "1 -")
	s.admin.refused("404 no_team", "DELETE "+idle, nil)
}

func TestOfTeamsThatWantOnePersonAtOnceOnlyOneIsMade(t *testing.T) {
	s := newSite(t)
	s.contest("r", "icpc", nil, "sum")
	ann := s.account("ann", access.Contestant)
	var group sync.WaitGroup
	statuses := make([]int, 4)
	for i := range statuses {
		group.Go(func() { statuses[i] = s.admin.send("POST /contests/r/teams", teamOf(fmt.Sprint("T", i), "ann")).Status })
		group.Go(func() { ann.send("POST /contests/r/entries", nil) })
	}
	group.Wait()
	if slices.Sort(statuses); !slices.Equal(statuses, []int{201, 409, 409, 409}) {
		t.Errorf("got the statuses %v", statuses)
	}
	s.admin.get("/contests/r/entries").has("items: members", "[ann]")
}

func TestATeamKeepsItsResultsUntilItsLastMemberIsDeleted(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "sum a")
	_, owls := s.team("r", "Owls", "ann bob")
	ann, bob := owls[0], owls[1]
	s.play(ann, "r", "a", 10, right)
	pending := s.submitAt(ann, "r", "sum", 20)
	ann.submit("", "sum")

	s.admin.get("/users/ann/deletion").mentions(`"submissions":1`)
	s.admin.do("DELETE /users/ann", nil)
	s.judge(pending, right)
	bob.get("/contests/r/leaderboard").has("items: user members solved penalty", "Owls [bob] 2 30")
	s.admin.get("/submissions?user=*").has("items: user", fmt.Sprintf("ann#%d; ann#%[1]d", ann.id))

	s.admin.get("/users/bob/deletion").mentions(`"submissions":2`)
	s.admin.do("DELETE /users/bob", nil)
	s.admin.get("/contests/r/leaderboard").has("total", "0")
	s.admin.get("/submissions?user=*").has("items: id", "")
}

func TestATeamQualifiesAndJoinsTheNextRoundAsOne(t *testing.T) {
	s := newSite(t)
	heats := map[string]string{"one": "ann bob", "two": "cat dan"}
	members := map[string][]user{}
	for _, heat := range []string{"one", "two"} {
		s.contest(heat, "icpc", object{"qualify": 1}, "sum")
		_, members[heat] = s.team(heat, "Owls", heats[heat])
		s.play(members[heat][0], heat, "sum", 10, right)
		s.end(heat)
		s.admin.do("POST /contests/"+heat+"/finalise", nil)
	}
	s.admin.get("/contests/one/qualifiers.csv?with=two").mentions(",members,", `one,1,Owls,,,,"ann, bob"`, `two,1,Owls,,,,"cat, dan"`)

	s.contest("final", "icpc", object{"admits": []string{"one", "two"}}, "sum")
	members["one"][1].do("POST /contests/final/entries", nil).has("user", "Owls")
	members["one"][0].submit("final", "sum")
	members["two"][0].refused("409 team_name_taken", "POST /contests/final/entries", nil)
	s.admin.get("/contests/final/entries").has("items: user members", "Owls [ann bob]")
}
