package api_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/live"
	"quarry/internal/testenv"
)

// untilItEnds has the name of each event, with its data.
func (w stream) untilItEnds() (events []string) {
	w.t.Helper()
	for {
		select {
		case event, open := <-w.events:
			if !open {
				return events
			}
			events = append(events, event.Name+" "+event.Data)
		case <-time.After(time.Minute):
			w.t.Fatalf("%s: the stream is still open, after %q", w.name, events)
		}
	}
}

// follow opens a submission's stream. The function waits for its end, and returns all that it said.
func (s *site) follow(u user, submission string) func() string {
	ctx, cancel := context.WithTimeout(s.ctx, time.Minute)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.Site+"/api/v1/submissions/"+submission+"/events", nil)
	check(s.t, err)
	request.Header.Set("Authorization", "Bearer "+u.Token)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the function closes it
	check(s.t, err)
	return func() string {
		defer cancel()
		defer response.Body.Close()
		said, err := io.ReadAll(response.Body)
		check(s.t, err)
		return string(said)
	}
}

func TestAStreamEndsWithItsCredentialAndIsSentNothingAfter(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	_, secondProcess := s.StartSite(t)
	ends := map[string]func(user){
		"reset": func(u user) { s.admin.do("PATCH /users/"+u.name, object{"password": "another one"}) },
		"changed": func(u user) {
			u.do("PUT /me/password", object{"old_password": testenv.Password, "password": "another one"})
		},
		"revoked":  func(u user) { u.do("DELETE /tokens/current", nil) },
		"disabled": func(u user) { s.admin.do("PATCH /users/"+u.name, object{"disabled": true}) },
		"expired": func(user) {
			s.Query(t, `UPDATE tokens SET expires_at = now() WHERE user_id = (SELECT id FROM users WHERE username = 'expired')`)
		},
	}
	progress := map[string]func() string{}
	for name, end := range ends {
		u := user{Client: testenv.Must(secondProcess.As(name))(t), t: t, name: name}
		u.do("POST /contests/r/entries", nil)
		question := u.do("POST /contests/r/messages", object{"text": "?"}).pick("id")
		progress[name] = s.follow(u, u.submit("r", "a"))
		contest := s.watch(u, "board=false")
		end(u)
		s.admin.do("PUT /contests/r/messages/"+question, object{"answer": "A private answer"})
		got := strings.Join(contest.untilItEnds(), " ")
		if strings.Contains(got, "A private answer") || !strings.Contains(got, `ended {"code":"stream_signed_out"`) {
			t.Errorf("%s: got %q", name, got)
		}
	}

	// These end with nothing else happening in the contest.
	deleted, outsider := s.entrant("deleted"), s.entrant("outsider")
	deleteds, outsiders := s.watch(deleted, "board=false"), s.watch(outsider, "board=false")
	s.admin.do("DELETE /users/deleted", nil)
	outsider.do("DELETE /tokens/current", nil)
	for _, w := range []stream{deleteds, outsiders} {
		if got := strings.Join(w.untilItEnds(), " "); !strings.Contains(got, "stream_signed_out") {
			t.Errorf("%s: got %q", w.name, got)
		}
	}
	for name, said := range progress {
		if got := said(); !strings.Contains(got, "event: ended\ndata: {\"code\":\"stream_signed_out\"") {
			t.Errorf("%s: the progress stream said %q", name, got)
		}
	}
}

func TestAWatcherIsToldWhenTheyStandOtherwiseAndNobodyElseIs(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	entry := func(name string, change object) func() {
		return func() { s.admin.do("PUT /contests/r/entries/"+name, change) }
	}
	statement := func(sql, name string) func() {
		return func() { s.Query(t, fmt.Sprintf(sql, "(SELECT id FROM users WHERE username = '"+name+"')")) }
	}
	const ownRow = ` WHERE id = (SELECT participant_id FROM participant_members WHERE user_id = %s)`
	changes := map[string]func(){
		"entered":      entry("entered", object{}),
		"disqualified": entry("disqualified", object{"disqualified": true}),
		"reinstated":   entry("reinstated", object{"disqualified": false}),
		"promoted":     func() { s.admin.do("PATCH /users/promoted", object{"role": "admin"}) },
		// These raise no revision, so they are found only by looking.
		"judge":   statement(`INSERT INTO contest_staff SELECT id, %s, 'judge' FROM contests`, "judge"),
		"clock":   statement(`UPDATE participants SET extra_minutes = 5`+ownRow, "clock"),
		"team":    statement(`UPDATE participants SET team_name = 'Owls'`+ownRow, "team"),
		"removed": statement(`DELETE FROM participant_members WHERE user_id = %s`, "removed"),
	}
	users := map[string]user{"entered": s.entrant("entered")}
	for name := range changes {
		if name != "entered" {
			users[name] = s.entrant(name, "r")
		}
	}
	entry("reinstated", object{"disqualified": true})()
	bystander := s.watch(s.entrant("bystander", "r"), "board=false")
	watchers := map[string]stream{}
	for name, u := range users {
		watchers[name] = s.watch(u, "board=false")
	}
	for _, change := range changes {
		change()
	}
	for _, w := range watchers {
		w.gets("rules")
	}
	s.announce("", "end")
	bystander.gets("end")
	watchers["entered"].gets("end")
	watchers["reinstated"].gets("end")
	s.admin.do("PATCH /contests/r", object{"title": "New"})
	watchers["disqualified"].gets("rules")
	watchers["removed"].gets("rules")
}

func TestAStreamEndsWhenItsSubjectIsNoLongerTheReaders(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"starts_at": s.minute(150)}, "a")
	ann, judge, deputy := s.entrant("ann"), s.entrant("judge"), s.account("deputy", access.Admin)
	s.contest("now", "icpc", nil, "a")
	ann.do("POST /contests/now/entries", nil)
	s.Query(t, fmt.Sprintf(`INSERT INTO contest_staff SELECT id, %d, 'judge' FROM contests WHERE slug = 'now'`, judge.id))
	submission := ann.submit("now", "a")
	judges, deputys := s.follow(judge, submission), s.follow(deputy, submission)
	anns, admins := s.watch(ann), s.watch(s.admin)

	s.Query(t, `DELETE FROM contest_staff`)
	s.admin.do("PATCH /users/deputy", object{"role": "setter"})
	s.admin.do("PATCH /contests/r", object{"draft": true})
	hidden := strings.Join(anns.untilItEnds(), " ")
	s.admin.do("DELETE /contests/r", nil)
	for who, got := range map[string]string{
		"a former judge": judges(), "a former admin": deputys(),
		"the watcher of a draft": hidden, "the watcher of what is deleted": strings.Join(admins.untilItEnds(), " "),
	} {
		if !strings.Contains(got, "stream_rights_changed") {
			t.Errorf("%s got %q", who, got)
		}
	}
}

func TestBoardEventsAreOnlyForThoseWhoMayReadTheBoard(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", object{"board": "entrants"}, "a")
	ann, outsider := s.entrant("ann", "r"), s.entrant("cy")
	submission := s.submitAt(ann, "r", "a", 1)
	anns, outsiders, strangers := s.watch(ann), s.watch(outsider), s.watch(s.stranger)
	s.judge(submission, right)
	anns.gets("board")
	s.admin.do("PATCH /contests/r", object{"board": "staff"})
	for _, w := range []stream{anns, outsiders, strangers} {
		w.gets("rules")
	}
	admins := s.watch(s.admin)
	s.submitAt(s.entrant("bob", "r"), "r", "a", 2)
	admins.gets("board")
	s.announce("", "end")
	anns.gets("end")
}

func TestTheGuardHoldsAStreamThatWasOpenedWithAPassword(t *testing.T) {
	s := newBareSite(t)
	held := map[string]context.Context{}
	for _, name := range []string{"reset", "promoted", "bystander"} {
		s.entrant(name)
		login := testenv.Must(s.Store.Login(s.ctx, name))(t)
		held[name] = s.Backend.Guard.Hold(s.ctx, live.Claim{Actor: login.Actor(), PasswordHash: login.PasswordHash})
	}
	s.admin.do("PATCH /users/reset", object{"password": "another one"})
	s.admin.do("PATCH /users/promoted", object{"role": "setter"})
	for name, want := range map[string]error{"reset": live.ErrSignedOut, "promoted": live.ErrRightsChanged} {
		testenv.Eventually(t, name+"'s stream to end", func() bool { return errors.Is(context.Cause(held[name]), want) })
	}
	if err := held["bystander"].Err(); err != nil {
		t.Errorf("a bystander: %v", err)
	}
}
