package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/testenv"
)

// giveTests gives every problem a sample and two secret tests.
func (s *site) giveTests(t *testing.T) {
	s.Query(t, `UPDATE problem_versions SET problem = jsonb_set(problem, '{tests}',
		'[{"name": "sample/1"}, {"name": "secret/1"}, {"name": "secret/2"}]')`)
}

// onTests gives a report the first n of those.
func onTests(report result.Report, n int) result.Report {
	for i, name := range []string{"sample/1", "secret/1", "secret/2"}[:n] {
		test := result.TestResult{Name: name, Sample: i == 0, Verdict: result.Accepted, TimeMS: int64(125 * (i + 1))}
		if i == n-1 {
			test.Verdict = report.Verdict
		}
		report.Tests = append(report.Tests, test)
	}
	return report
}

func TestAReplayOfTheFeedGivesTheBoard(t *testing.T) {
	s := newSite(t, "a", "b")
	s.giveTests(t)
	s.contest("r", "icpc", object{"freeze_at": s.minute(60), "penalty_minutes": 7, "qualify": 2, "medals": object{"gold": 1, "silver": 2, "bronze": 0}}, "a b")
	ants, bees := s.schoolTeam("Ants", "North", "ann al"), s.schoolTeam("Bees", "南京", "bob bea")
	cy, dee, eve := s.entrant("cy", "r"), s.entrant("dee", "r"), s.entrant("eve", "r")
	public, team, staff := s.openFeed(s.stranger, "r"), s.openFeed(ants, "r"), s.openFeed(s.admin, "r")
	agree := func(wantPublic, wantStaff string) {
		t.Helper()
		for feed, want := range map[*eventFeed]string{public: wantPublic, staff: wantStaff} {
			feed.catchUp()
			if got := feed.standings(); got != want {
				t.Fatalf("%s's replay gives %s, want %s", feed.reader.name, got, want)
			}
			feed.reader.get("/contests/r/leaderboard").has("items: rank user solved penalty", want)
			rows := feed.reader.clics("/contests/r/scoreboard").pick("rows: rank team_id score.num_solved score.total_time")
			rows = regexp.MustCompile(`(^|; )\d+ \d+`).ReplaceAllStringFunc(rows, func(start string) string {
				space := strings.LastIndex(start, " ")
				return fmt.Sprint(start[:space+1], feed.contestCopy["teams"][start[space+1:]]["name"])
			})
			if rows != want {
				t.Errorf("%s's scoreboard is %s, want %s", feed.reader.name, rows, want)
			}
		}
		team.catchUp()
	}
	awarded := func(feed *eventFeed, want string) {
		t.Helper()
		if got := feed.awards(); got != want {
			t.Errorf("%s's awards are\n%s, want\n%s", feed.reader.name, got, want)
		}
	}

	slow := s.submitAt(dee, "r", "a", 2)
	s.play(ants, "r", "a", 5, onTests(wrong, 2))
	s.play(ants, "r", "a", 6, broken)
	s.play(ants, "r", "a", 7, failed)
	s.play(ants, "r", "a", 10.9, onTests(right, 3))
	doubted := s.play(bees, "r", "a", 12, onTests(right, 3))
	s.play(cy, "r", "b", 12.5, right)
	s.play(eve, "r", "b", 59.999, right)
	agree("1 Bees 1 12; 1 cy 1 12; 3 Ants 1 17; 4 eve 1 59; 5 dee 0 0", "1 Bees 1 12; 1 cy 1 12; 3 Ants 1 17; 4 eve 1 59; 5 dee 0 0")
	awarded(public, "first-to-solve-a; first-to-solve-b cy; gold-medal Bees cy; qualified Bees cy; silver-medal Ants; winner Bees cy")

	s.judge(slow, wrong)
	s.play(ants, "r", "b", 60, onTests(wrong, 1))
	s.play(ants, "r", "b", 70, onTests(right, 3))
	s.play(dee, "r", "a", 80, right)
	s.admin.do("POST /submissions/"+doubted+"/rejudge", nil)
	s.judge(doubted, onTests(wrong, 1))
	s.play(bees, "r", "a", 30, right)
	s.admin.do("POST /submissions/4/rejudge", nil)
	s.judge("4", broken)
	s.admin.do("PUT /contests/r/entries/cy", object{"disqualified": true})
	s.end("r")
	const frozen, final = "1 Ants 1 17; 2 Bees 1 37; 3 eve 1 59; 4 dee 0 0", "1 Ants 2 94; 2 Bees 1 37; 3 eve 1 59; 4 dee 1 87"
	agree(frozen, final)
	awarded(public, "first-to-solve-a Ants; first-to-solve-b eve; gold-medal Ants; qualified Ants Bees; silver-medal Bees eve; winner Ants")
	if got := team.standings(); got != "1 Ants 2 94; 2 Bees 1 37; 3 eve 1 59; 4 dee 0 0" {
		t.Errorf("a team, which sees its own frozen verdicts and no others, finds %s", got)
	}
	s.admin.clics("/contests/r/runs?judgement_id="+doubted).lists("ordinal judgement_type_id", "1 WA")

	s.admin.do("POST /contests/r/unfreeze", nil)
	s.admin.do("POST /contests/r/finalise", nil)
	agree(final, final)
	if !regexp.MustCompile(`^{"type":"state".*"end_of_updates":"20`).MatchString(public.last) {
		t.Errorf("the last event is %s", public.last)
	}
	moments := strings.Fields(s.stranger.clics("/contests/r/state").pick("started frozen ended thawed finalized end_of_updates"))
	for i := range len(moments) - 1 {
		if moments[i] == "-" || moments[i] > moments[i+1] {
			t.Errorf("the state's times are out of order: %v", moments)
		}
	}

	s.admin.do("POST /contests/r/reopen", nil)
	s.admin.do("PUT /contests/r/entries/cy", object{"disqualified": false})
	s.admin.do("PATCH /contests/r", object{"sectors": sectors("a"), "penalty_minutes": 0})
	s.admin.do("DELETE /users/dee", nil)
	agree("1 Ants 1 10; 2 Bees 1 30; 3 cy 0 0; 3 eve 0 0", "1 Ants 1 10; 2 Bees 1 30; 3 cy 0 0; 3 eve 0 0")
	s.stranger.clics("/contests/r/state").has("finalized end_of_updates", "- -")
}

// everythingInCLICS reads all that a user can of a contest, and of some of its submissions one by one.
func everythingInCLICS(u user, contest string, ids []string) string {
	paths := append([]string{"", "access", "account", "state", "scoreboard", "scoreboard?group_id=unofficial", "event-feed?stream=false",
		"judgements?judgement_type_id=AC", "judgements?judgement_type_id=", "runs?judgement_type_id=WA", "package.zip"}, clicsCollections...)
	for _, id := range ids {
		paths = append(paths, "judgements/"+id, "runs/"+id+"-1", "runs?judgement_id="+id)
	}
	var seen strings.Builder
	for _, path := range paths {
		r := u.clics("/contests/" + contest + "/" + path)
		fmt.Fprintln(&seen, path, r.Status, regexp.MustCompile(`^{"time":"[^"]*","contest_time":"[^"]*"`).ReplaceAllString(string(r.Body), ""))
	}
	return seen.String()
}

func TestNothingInTheContestAPIDependsOnAHiddenVerdict(t *testing.T) {
	s := newSite(t, "a", "b")
	s.giveTests(t)
	users := []user{s.entrant("ann"), s.entrant("bob"), s.entrant("cy")}
	viewers := []user{s.stranger, users[0]}
	for seed, format := range []string{"icpc", "ioi", "hunt", "oi", "icpc", "oi"} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		slug := fmt.Sprint("r", seed)
		settings := object{"full_feedback": true, "qualify": 1, "medals": object{"gold": 1, "silver": 1, "bronze": 0}, "freeze_at": s.minute(50)}
		// Whether a program compiled is no secret in a sealed contest.
		reports := []result.Report{right, right, stars(1), wrong, scored("30", "0"), failed}
		if format == "oi" {
			delete(settings, "freeze_at")
		} else {
			reports = append(reports, broken)
		}
		draw := func() result.Report { return onTests(reports[random.IntN(len(reports))], 1+random.IntN(3)) }
		s.contest(slug, format, settings, "a b")
		var hidden []string
		for _, u := range users {
			s.admin.do("PUT /contests/"+slug+"/entries/"+u.name, nil)
			s.play(u, slug, "a", 1, broken)
			for i := range 4 { // the hidden ones come last, since a user has only two jobs admitted at a time
				minute := float64(50*(i/2) + random.IntN(3)*20)
				id := s.submitAt(u, slug, []string{"a", "b"}[random.IntN(2)], minute)
				if format == "oi" || (minute >= 50 && u != users[0]) {
					hidden = append(hidden, id)
				} else {
					s.judge(id, draw())
				}
			}
		}
		var before []string
		var feeds []*eventFeed
		for _, u := range viewers {
			before = append(before, everythingInCLICS(u, slug, hidden))
			feeds = append(feeds, s.openFeed(u, slug))
			feeds[len(feeds)-1].catchUp()
		}
		staffSaw := everythingInCLICS(s.admin, slug, nil)
		for pass := range 2 {
			for _, id := range hidden {
				if pass > 0 {
					s.admin.do("POST /submissions/"+id+"/rejudge", nil)
				}
				s.judge(id, draw())
			}
			if format == "hunt" { // which hides the tries too
				s.play(users[1], slug, "b", 90, right)
			}
			for i, u := range viewers {
				if after := everythingInCLICS(u, slug, hidden); after != before[i] {
					t.Fatalf("in %s, %s saw\n%s\nand now sees\n%s", format, u.name, before[i], after)
				}
			}
		}
		judged := s.admin.clics("/contests/" + slug + "/judgements/" + hidden[0])
		if judged.Status != http.StatusOK || strings.Contains(staffSaw, string(judged.Body)) {
			t.Errorf("in %s, staff saw no new verdict: %s", format, judged.Body)
		}
		// A newcomer is the first news that the feeds have had.
		s.entrant("new"+slug, slug)
		for _, feed := range feeds {
			if events := feed.catchUp(); len(events) != 2 {
				t.Errorf("in %s, %s's feed had more than a team and its member: %v", format, feed.reader.name, events)
			}
		}
	}
}

func TestAnOpenFeedFollowsItsReadersRights(t *testing.T) {
	s := newSite(t, "a")
	s.giveTests(t)
	s.contest("r", "icpc", object{"freeze_at": s.minute(50)}, "a")
	s.contest("gone", "icpc", nil, "a")
	s.entrant("ann", "r")
	judy, tom := s.entrant("judy"), s.entrant("tom")
	s.admin.do("PATCH /users/ann", object{"password": testenv.Password})
	ann := s.signIn(testenv.Must(s.Store.Login(s.ctx, "ann"))(t).User)
	s.play(ann, "r", "a", 60, onTests(right, 3))
	ann.do("POST /contests/r/messages", object{"text": "Why?"})
	s.admin.do("PUT /contests/r/staff/judy", object{"role": "judge"})
	promoted := s.account("pat", access.Contestant)

	demotedFeed, promotedFeed, publicFeed := s.openFeed(judy, "r"), s.openFeed(promoted, "r"), s.openFeed(s.stranger, "r")
	ending := []*eventFeed{s.openFeedWith(ann, basic("ann", testenv.Password), "r"), s.openFeed(tom, "r"), s.openFeed(s.stranger, "gone")}
	for _, feed := range append(ending, demotedFeed, promotedFeed, publicFeed) {
		feed.catchUp()
	}
	if len(demotedFeed.contestCopy["runs"]) != 3 || len(publicFeed.contestCopy["teams"]) != 1 {
		t.Fatalf("a judge has %v, and a stranger %v", demotedFeed.contestCopy, publicFeed.contestCopy)
	}

	s.admin.do("PUT /contests/r/staff/judy", object{"role": "runner"})
	s.admin.do("PUT /contests/r/staff/pat", object{"role": "judge"})
	s.admin.do("PATCH /users/ann", object{"password": "another password"})
	s.admin.do("PATCH /users/tom", object{"disabled": true})
	s.admin.do("DELETE /contests/gone", nil)
	demotedFeed.catchUp()
	promotedFeed.catchUp()
	if len(demotedFeed.contestCopy["judgements"]) != 0 || len(promotedFeed.contestCopy["runs"]) != 3 {
		t.Errorf("the judge that was has %v, and the one that is has %v", demotedFeed.contestCopy, promotedFeed.contestCopy)
	}
	for _, feed := range ending {
		feed.ends()
	}
	s.admin.do("PATCH /contests/r", object{"board": "entrants"})
	publicFeed.catchUp()
	if kept := publicFeed.contestCopy; kept["teams"] != nil || kept["awards"] != nil {
		t.Errorf("a stranger still has %v", kept)
	}
}

func TestFeedsCountAsStreamsAndEndWithTheSite(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	backend, second := s.StartSite(t)
	ann := s.entrant("ann", "r")
	ann.Site = second.Site
	var feeds []*eventFeed
	for range 16 {
		feeds = append(feeds, s.openFeed(ann, "r"))
	}
	ann.clics("/contests/r/event-feed").fails(503)
	ann.refused("503 too_many_watchers", "GET /contests/r/events", nil)
	token := ann.clics("/contests/r/event-feed?stream=false").has("type token", "contest 1").pick("token")
	ann.clics("/contests/r/event-feed?since_token=" + token).fails(400)
	backend.Close()
	for _, feed := range feeds {
		feed.ends()
	}
}
