package access

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"quarry/internal/contest"
)

func TestOnlyAdminsAndEntrantsPost(t *testing.T) {
	for _, now := range []time.Time{tooSoon, start, end} {
		post := func(p person) error { return p.in(roundAt(now)).CheckPost() }
		checkEveryone(t, now.String(), post, outsidersRefused(answers{allowed: "entrant admin"}))
	}
}

func TestAMessageGoesOnlyToEntrantsWhoMayReadItsProblem(t *testing.T) {
	announcement := func(problem string) contest.Message {
		return contest.Message{Problem: problem, Answer: "Mind the limits.", Public: true}
	}
	question := func(askerID int64, problem string) contest.Message {
		return contest.Message{AskerID: askerID, Asker: "someone", Problem: problem, Question: "Why?"}
	}
	for _, c := range []struct {
		name    string
		now     time.Time
		message contest.Message
		want    string
	}{
		{"an announcement before the start", tooSoon, announcement(""), "entrant admin"},
		{"an announcement after the end", end, announcement(""), "entrant admin"},
		{"on a problem before the start", tooSoon, announcement("first"), "admin"},
		{"on an open problem", start, announcement("first"), "entrant admin"},
		{"on a locked problem", start, announcement("locked"), "admin"},
		{"on a released problem", end, announcement("public"), "entrant admin"},
		{"on a problem that was removed", start, announcement("absent"), "admin"},
		{"another's question", start, question(99, "first"), "admin"},
		{"their own question", start, question(entrant.ID, "absent"), "entrant admin"},
		{"asked before a disqualification", start, question(disqualified.ID, ""), "disqualified admin"},
	} {
		checkEveryone(t, c.name, func(p person) bool {
			got, seen := p.in(roundAt(c.now)).SeenMessage(c.message)
			var want contest.Message
			if seen {
				want = c.message
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %+v, want %+v", c.name, p.name, got, want)
			}
			return seen
		}, only(c.want))
	}
}

func TestAPublicAnswerNamesItsAskerOnlyToThemAndToAdmins(t *testing.T) {
	messages := []contest.Message{
		{ID: 3, AskerID: 99, Asker: "rival", Answer: "Yes.", Public: true},
		{ID: 2, AskerID: 99, Asker: "rival", Answer: "No."},
		{ID: 1, AskerID: entrant.ID, Asker: "entrant", Answer: "Perhaps.", Public: true},
	}
	for _, c := range []struct {
		reader person
		want   []string
	}{
		{admin, []string{"rival:Yes.", "rival:No.", "entrant:Perhaps."}},
		{entrant, []string{":Yes.", "entrant:Perhaps."}},
		{stranger, nil},
	} {
		var got []string
		for _, m := range c.reader.in(roundAt(start)).SeenMessages(messages) {
			got = append(got, m.Asker+":"+m.Answer)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.reader.name, got, c.want)
		}
	}
}
