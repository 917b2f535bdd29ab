package api_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/testenv"
)

type stream struct {
	user
	events <-chan testenv.Event
}

func (s *site) watch(u user, query ...string) stream {
	events, err := u.Watch(s.ctx, "r", query...)
	check(s.t, err)
	return stream{u, events}
}

// next is "board", "rules", or a message's question and answer.
func (w stream) next() string {
	w.t.Helper()
	select {
	case event, open := <-w.events:
		var data struct {
			Question, Answer string
			Rules            bool
		}
		switch {
		case !open || json.Unmarshal([]byte(event.Data), &data) != nil:
			w.t.Fatalf("%s: the stream broke at %v", w.name, event)
		case data.Rules:
			return "rules"
		case event.Name == "message":
			return data.Question + data.Answer
		}
		return event.Name
	case <-time.After(time.Minute):
		w.t.Fatalf("%s: no event came", w.name)
		return ""
	}
}

// gets reads exactly these events. That nothing else came is shown by ending with an announcement.
func (w stream) gets(want ...string) {
	w.t.Helper()
	var got []string
	for len(got) == 0 || got[len(got)-1] != want[len(want)-1] {
		got = append(got, w.next())
	}
	if !slices.Equal(got, want) {
		w.t.Errorf("%s got the events %q, want %q", w.name, got, want)
	}
}

func (s *site) announce(problem, text string) {
	s.admin.do("POST /contests/r/messages", object{"problem": problem, "text": text})
}

func TestClarificationsArePrivateUntilAnsweredInPublic(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann, bob, outsider := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy")
	anns, bobs, admins := s.watch(ann), s.watch(bob), s.watch(s.admin)
	id := ann.do("POST /contests/r/messages", object{"problem": "a", "text": "Is n > 0?"}).pick("id")
	admins.gets("Is n > 0?")
	s.admin.do("PUT /contests/r/messages/"+id, object{"answer": "Read it."})
	anns.gets("Is n > 0?", "Is n > 0?Read it.")
	bob.get("/contests/r/messages").has("items: id", "")
	s.admin.do("PUT /contests/r/messages/"+id, object{"answer": "Yes.", "public": true})
	s.announce("", "Lunch\r\nis here")
	bobs.gets("Is n > 0?Yes.", "Lunch\nis here")
	bob.get("/contests/r/messages").has("items: asker answer", "- Lunch\nis here; - Yes.")
	s.admin.get("/contests/r/messages").has("items.1.asker", "ann")
	outsider.get("/contests/r/messages").has("items: id", "")

	outsider.refused("403 not_entered", "POST /contests/r/messages", object{"text": "?"})
	ann.refused("422 missing_field", "POST /contests/r/messages", object{"text": " "})
	ann.refused("422 bad_text", "POST /contests/r/messages", object{"text": strings.Repeat("问", 4001)})
	ann.refused("404 not_in_contest", "POST /contests/r/messages", object{"problem": "sum", "text": "?"})
	s.admin.refused("404 no_message", "PUT /contests/r/messages/99", object{"answer": "No."})
	for range 10 {
		ann.do("POST /contests/r/messages", object{"text": "?\x00"})
	}
	ann.refused("429 too_many_questions", "POST /contests/r/messages", object{"text": "?"})
}

func TestAMessageAboutAProblemFollowsItsLock(t *testing.T) {
	s := newSite(t, "a", "b", "late")
	s.contest("r", "hunt", nil, "a", "b")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob")
	anns, bobs := s.watch(ann), s.watch(bob)
	s.admin.do("PATCH /contests/r", object{"sectors": sectors("a", "b", "late")})
	anns.gets("rules")
	bob.do("POST /contests/r/entries", nil)
	anns.gets("board")
	s.play(ann, "r", "a", 1, right)
	s.announce("b", "about b")
	s.announce("late", "about late")
	s.announce("", "for all")
	for w, want := range map[*stream]string{&anns: "about b,for all", &bobs: "for all"} {
		var got []string
		for !slices.Contains(got, "for all") {
			if event := w.next(); event != "board" && event != "rules" {
				got = append(got, event)
			}
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%s got %q, want %s", w.name, got, want)
		}
	}
	s.admin.do("PATCH /contests/r", object{"sectors": sectors("a", "b")})
	ann.get("/contests/r/messages").has("items: answer", "for all; about b")
	bob.get("/contests/r/messages").has("items: answer", "for all")
}

func TestAVerdictIsNewsUnlessItIsFrozen(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"freeze_at": s.minute(50)}, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	open, frozen := s.submitAt(bob, "r", "a", 10), ann.submit("r", "a")
	bobs := s.watch(bob)
	s.judge(open, wrong)
	bobs.gets("board")
	admins := s.watch(s.admin)
	s.judge(frozen, right)
	admins.gets("board")
	s.announce("", "end")
	bobs.gets("end")
	s.admin.do("POST /contests/r/unfreeze", nil)
	bobs.gets("rules")
}

func TestAWatcherCanDoWithoutTheBoardAndHasSixteenStreamsAtMost(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	anns, bobs := s.watch(ann, "board=false"), s.watch(bob)
	s.play(ann, "r", "a", 1, right)
	bobs.gets("board")
	s.admin.do("PATCH /contests/r", object{"title": "New"})
	anns.gets("rules")
	for range 15 {
		s.watch(ann)
	}
	ann.refused("503 too_many_watchers", "GET /contests/r/events", nil)
}

func TestOnlyAdminsAndItsEntrantsSeeARehearsal(t *testing.T) {
	s := newSite(t, "a")
	slug := s.admin.do("POST /rehearsals", object{"problem": "a", "contestants": 1}).pick("contest")
	s.admin.get("/contests").has("items: slug", slug)
	for _, u := range []user{s.stranger, s.entrant("ann")} {
		u.get("/contests").has("items: slug", "")
		u.refused("404 no_contest", "GET /contests/"+slug, nil)
	}
}
