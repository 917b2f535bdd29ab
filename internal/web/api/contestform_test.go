package api_test

import (
	"maps"
	"strings"
	"testing"
	"time"
)

func TestABadContestIsRefusedWithItsCause(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a")
	for _, c := range []struct {
		change      object
		want, cause string
	}{
		{object{"slug": "No Good"}, "422 bad_slug", "lower-case"},
		{object{"title": " "}, "422 missing_field", "title"},
		{object{"title": "a\x00b"}, "422 bad_text", "title"},
		{object{"title": strings.Repeat("长", 201)}, "422 bad_text", "200"},
		{object{"format": "golf"}, "422 bad_choice", "hunt, icpc, ioi"},
		{object{"entry": "closed"}, "422 bad_choice", "invitation"},
		{object{"ends_at": s.start}, "422 bad_times", "later end"},
		{object{"starts_at": "next week"}, "400 bad_json", "next week"},
		{object{"qualify": -1}, "422 bad_number", "qualify"},
		{object{"qualify": "many"}, "400 bad_json", "qualify"},
		{object{"qualfy": 3}, "400 bad_json", "qualfy"},
		{object{"languages": []string{"cobol"}}, "422 unknown_language", "cobol"},
		{object{"excludes": []string{"heat"}}, "422 no_contest", "heat"},
		{object{"sectors": sectors("a", "b")}, "422 one_sector", "one sector"},
		{object{"sectors": sectors("")}, "422 empty_sector", "needs a problem"},
		{object{"sectors": sectors("a a")}, "422 repeated_problem", "twice"},
		{object{"sectors": sectors("a nothing")}, "422 unusable_problem", "nothing"},
		{object{"sectors": []object{{"problems": []object{{"slug": "a", "weight": -1}}}}}, "422 bad_number", "weight"},
	} {
		body := object{"slug": "new", "title": "Round", "format": "icpc", "starts_at": s.start, "ends_at": s.minute(1), "sectors": sectors("a")}
		maps.Copy(body, c.change)
		s.admin.refused(c.want, "POST /contests", body).mentions(c.cause)
		s.admin.refused(c.want, "PATCH /contests/r", c.change).mentions(c.cause)
	}
	s.admin.refused("422 no_contest", "PATCH /contests/r", object{"slug": "renamed", "excludes": []string{"r"}})
	s.admin.refused("409 slug_taken", "POST /contests", object{"slug": "r", "title": "Again", "format": "ioi", "starts_at": s.start, "ends_at": s.minute(1)})
	s.admin.get("/contests").has("items: slug title", "r Round")
}

func TestAnEditChangesOnlyWhatItGives(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "hunt", object{"freeze_at": s.minute(150), "qualify": 7, "sectors": []object{{"problems": []object{{"slug": "a", "weight": 9}}}}})
	s.play(s.entrant("ann", "r"), "r", "a", 1, right)
	s.admin.do("PATCH /contests/r", object{"title": "Final"}).
		has("title qualify freeze_at sectors.0.problems.0.weight", "Final 7 "+s.minute(150).UTC().Format(time.RFC3339)+" 9")
	s.stranger.get("/contests/r/leaderboard").has("items: points", "27")
	s.admin.do("PATCH /contests/r", object{"slug": "final", "freeze_at": nil, "sectors": sectors("b a")}).has("freeze_at sectors.0.problems.0.weight", "- -")
	s.stranger.get("/contests/final/leaderboard").has("items.0.problems: slug points", "b 0; a 6")
	now, err := time.Parse(time.RFC3339, s.stranger.get("/contests/final").pick("now"))
	if err != nil || now.Before(s.minute(100)) || now.After(time.Now()) {
		t.Errorf("the server's time is %v (%v)", now, err)
	}
}
