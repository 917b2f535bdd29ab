package api_test

import (
	"bufio"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"quarry/internal/testenv"
)

var clicsCollections = []string{
	"judgement-types", "languages", "problems", "groups", "organizations", "teams", "persons", "accounts",
	"submissions", "judgements", "runs", "clarifications", "awards",
}

func basic(username, secret string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+secret))
}

func (u user) authorization() string {
	if u.Token == "" {
		return ""
	}
	return basic(u.name, u.Token)
}

func (u user) openCLICS(ctx context.Context, authorization, path string) *http.Response {
	u.t.Helper()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.Site+"/clics"+path, nil)
	check(u.t, err)
	request.Header.Set("Authorization", authorization)
	response, err := http.DefaultClient.Do(request)
	check(u.t, err)
	return response
}

func (u user) clicsWith(authorization, path string) reply {
	u.t.Helper()
	response := u.openCLICS(context.Background(), authorization, path)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(u.t, err)
	return reply{testenv.Reply{Status: response.StatusCode, Header: response.Header, Body: body}, u.t, u.name + ": " + path}
}

// clics reads a path beneath /clics, with the user's name and API token.
func (u user) clics(path string) reply {
	u.t.Helper()
	return u.clicsWith(u.authorization(), path)
}

// lists checks some fields of each object of a bare array.
func (r reply) lists(paths, want string) {
	r.t.Helper()
	wrapped := r
	wrapped.Body = fmt.Appendf(nil, `{"items": %s}`, r.Body)
	wrapped.has("items: "+paths, want)
}

// fails checks a status, and that the error has the Contest API's form.
func (r reply) fails(status int) reply {
	r.t.Helper()
	if r.Status != status || r.pick("code") != fmt.Sprint(status) || len(r.pick("message")) < 10 {
		r.t.Errorf("%s: got %d %.300s, want an error %d", r.request, r.Status, r.Body, status)
	}
	return r
}

// schoolTeam enters a team of new accounts in r, and returns its first member.
func (s *site) schoolTeam(name, school, members string) user {
	s.t.Helper()
	path, users := s.team("r", name, members)
	s.admin.do("PATCH "+path, object{"school": school, "seat": "Seat 9"})
	return users[0]
}

// contestCopy is what a client holds: objects by their type and ID. The contest and its state have the ID "".
type contestCopy map[string]map[string]object

func (c contestCopy) put(kind, id string, data object) {
	if data == nil {
		delete(c[kind], id)
		if len(c[kind]) == 0 {
			delete(c, kind)
		}
		return
	}
	if c[kind] == nil {
		c[kind] = map[string]object{}
	}
	c[kind][id] = data
}

// polled reads each endpoint that the user may.
func (u user) polled(contest string) contestCopy {
	u.t.Helper()
	polled := contestCopy{}
	for kind, path := range map[string]string{"contest": "", "state": "/state"} {
		var data object
		check(u.t, json.Unmarshal(u.clics("/contests/"+contest+path).Body, &data))
		polled.put(kind, "", data)
	}
	allowed := u.clics("/contests/" + contest + "/access").pick("endpoints: type")
	for _, kind := range clicsCollections {
		r := u.clics("/contests/" + contest + "/" + kind)
		if isListed := strings.Contains(allowed, " "+kind+";"); isListed != (r.Status == http.StatusOK) {
			u.t.Fatalf("%s: got %d, and access lists %s", r.request, r.Status, allowed)
		} else if !isListed {
			continue
		}
		var objects []object
		check(u.t, json.Unmarshal(r.Body, &objects))
		for _, data := range objects {
			polled.put(kind, data["id"].(string), data)
		}
	}
	return polled
}

var (
	clicsID      = regexp.MustCompile(`^\w([\w.-]{0,34}[\w-])?$`)
	clicsTargets = map[string]string{
		"language": "languages", "problem": "problems", "team": "teams", "from_team": "teams", "to_team": "teams",
		"group": "groups", "organization": "organizations", "person": "persons", "submission": "submissions",
		"judgement": "judgements", "judgement_type": "judgement-types", "reply_to": "clarifications",
	}
)

// flaw describes an ID that is not valid, or a reference that does not resolve. It is "" if there is none.
func (c contestCopy) flaw() string {
	for kind, objects := range c {
		for id, data := range objects {
			if kind != "state" && !clicsID.MatchString(data["id"].(string)) {
				return fmt.Sprintf("%s has the ID %q", kind, data["id"])
			}
			for name, value := range data {
				targets, _ := value.([]any)
				target, isMany := strings.CutSuffix(name, "_ids")
				if one, isOne := strings.CutSuffix(name, "_id"); isOne && value != nil {
					target, targets = one, []any{value}
				} else if !isMany {
					continue
				}
				for _, other := range targets {
					if c[clicsTargets[target]][other.(string)] == nil {
						return fmt.Sprintf("%s %s has %s %v, which does not exist", kind, id, name, other)
					}
				}
			}
		}
	}
	return ""
}

// eventFeed is one that is open, with the copy that its events have made.
type eventFeed struct {
	contestCopy
	reader  user
	contest string
	lines   *bufio.Scanner
	last    string // line
}

func (s *site) openFeed(u user, contest string) *eventFeed {
	s.t.Helper()
	return s.openFeedWith(u, u.authorization(), contest)
}

func (s *site) openFeedWith(u user, authorization, contest string) *eventFeed {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.ctx, 3*time.Minute)
	response := u.openCLICS(ctx, authorization, "/contests/"+contest+"/event-feed")
	s.t.(*testing.T).Cleanup(func() { cancel(); response.Body.Close() })
	if kind := response.Header.Get("Content-Type"); kind != "application/x-ndjson" {
		s.t.Fatalf("%s's feed: got %d and %s", u.name, response.StatusCode, kind)
	}
	return &eventFeed{contestCopy: contestCopy{}, reader: u, contest: contest, lines: bufio.NewScanner(response.Body)}
}

// next applies an event, after which every reference must resolve. It is false at the end.
func (f *eventFeed) next() bool {
	f.reader.t.Helper()
	for f.lines.Scan() {
		if f.lines.Text() == "" {
			continue
		}
		var event struct {
			Type, ID string
			Data     object
		}
		f.last = f.lines.Text()
		check(f.reader.t, json.Unmarshal(f.lines.Bytes(), &event))
		f.put(event.Type, event.ID, event.Data)
		if flaw := f.flaw(); flaw != "" {
			f.reader.t.Fatalf("%s's feed, after %s: %s", f.reader.name, f.last, flaw)
		}
		return true
	}
	return false
}

// catchUp reads events until the copy is what the other endpoints say now, and returns them.
func (f *eventFeed) catchUp() (events []string) {
	f.reader.t.Helper()
	want := f.reader.polled(f.contest)
	for !reflect.DeepEqual(f.contestCopy, want) {
		if !f.next() {
			f.reader.t.Fatalf("%s's feed ended (%v) at\n%v\nand never came to\n%v", f.reader.name, f.lines.Err(), f.contestCopy, want)
		}
		events = append(events, f.last)
	}
	return events
}

// ends reads to the end, which must be the site's doing.
func (f *eventFeed) ends() {
	f.reader.t.Helper()
	for f.next() {
	}
	if err := f.lines.Err(); err != nil && !strings.Contains(err.Error(), "unexpected EOF") {
		f.reader.t.Fatalf("%s's feed did not end: %v", f.reader.name, err)
	}
}

// standings ranks the teams by the ICPC's rules, from nothing but the copy. A row has the rank, the name, the number
// solved and the penalty.
func (c contestCopy) standings() string {
	type row struct {
		name                  string
		solved, penalty, last int
	}
	submissions := slices.SortedFunc(maps.Values(c["submissions"]), func(a, b object) int {
		return strings.Compare(a["time"].(string), b["time"].(string))
	})
	var rows []row
	for id, team := range c["teams"] {
		if team["hidden"] == true {
			continue
		}
		r := row{name: team["name"].(string)}
		wrong, isSolved := map[any]int{}, map[any]bool{}
		for _, s := range submissions {
			if s["team_id"] != id || isSolved[s["problem_id"]] {
				continue
			}
			var kind object
			for _, judgement := range c["judgements"] {
				if judgement["submission_id"] == s["id"] {
					kind = c["judgement-types"][judgement["judgement_type_id"].(string)]
				}
			}
			if kind["penalty"] == true {
				wrong[s["problem_id"]]++
			}
			if kind["solved"] == true {
				var hours, minutes int
				_, _ = fmt.Sscanf(s["contest_time"].(string), "%d:%d", &hours, &minutes) // a failure shows in the sum
				isSolved[s["problem_id"]] = true
				r.solved++
				r.last = 60*hours + minutes
				r.penalty += r.last + wrong[s["problem_id"]]*int(c["contest"][""]["penalty_time"].(float64))
			}
		}
		rows = append(rows, r)
	}
	byMerit := func(a, b row) int { return cmp.Or(b.solved-a.solved, a.penalty-b.penalty, a.last-b.last) }
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(byMerit(a, b), strings.Compare(a.name, b.name)) })
	var texts []string
	for _, r := range rows {
		rank := 1 + slices.IndexFunc(rows, func(other row) bool { return byMerit(other, r) == 0 })
		texts = append(texts, fmt.Sprint(rank, " ", r.name, " ", r.solved, " ", r.penalty))
	}
	return strings.Join(texts, "; ")
}

// awards has each one's ID and the names of its teams.
func (c contestCopy) awards() string {
	var texts []string
	for _, id := range slices.Sorted(maps.Keys(c["awards"])) {
		text := id
		for _, team := range c["awards"][id]["team_ids"].([]any) {
			text += fmt.Sprint(" ", c["teams"][team.(string)]["name"])
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}
