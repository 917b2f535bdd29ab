package api_test

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"quarry/internal/similarity"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
	"quarry/internal/web/httpx"
	"quarry/internal/worker"
)

const (
	primesC = `#include <stdio.h>
int gcd(int a, int b) {
    while (b != 0) { int r = a % b; a = b; b = r; }
    return a;
}
int main(void) {
    int n, count = 0, last = 1; // 计数
    scanf("%d", &n);
    for (int i = 2; i * i <= n; i++) {
        if (gcd(i, last) == 1 && n % i == 0) { count += n / i; last *= i; }
    }
    printf("%d\n", 2 * n + count - count);
}
`
	digitsC = `#include <stdio.h>
#include <string.h>
char text[40];
int main(void) {
    gets(text);
    long value = 0, carry = 0;
    for (long k = strlen(text) - 1, unit = 1; k >= 0; k--, unit *= 10) {
        long twice = (text[k] - '0') * 2 + carry;
        carry = twice > 9 ? 1 : 0;
        value += (twice - 10 * carry) * unit;
    }
    return printf("%ld", value) < 0;
}
`
)

var renamedC = strings.NewReplacer("gcd", "common", "count", "total", "last", "seen", "\n", "\r\n").Replace(primesC)

// copySite stores submissions that are never judged, and has a real worker search them.
type copySite struct {
	*site
	t *testing.T
}

func newCopySite(t *testing.T, contests ...string) copySite {
	s := copySite{site: newSite(t), t: t}
	for _, slug := range contests {
		s.contest(slug, "ioi", object{"title": "Title of " + slug}, "sum")
	}
	return s
}

func (s *site) sendSource(u user, contest, source string) string {
	s.t.Helper()
	draft := entry(contest, "sum")
	draft["source"] = source
	id := u.do("POST /submissions", draft).pick("id")
	s.judge(id, right)
	return id
}

// work runs a worker until no search is left.
func (s copySite) work() {
	stop := s.StartWorker(s.t, worker.Config{})
	defer stop()
	testenv.Eventually(s.t, "the searches to end", func() bool { return s.searchJobs() == "0" })
}

func (s copySite) searchJobs() string {
	return s.Query(s.t, `SELECT count(*) FROM jobs WHERE kind = 'similarity'`)
}

// plantPair has the test, as a worker, find two submissions of a contest alike. It returns the pair's path.
func (s *site) plantPair(contest, a, b string) string {
	path := "/contests/" + contest + "/similarity"
	s.admin.do("POST "+path, nil)
	job, err := s.worker.ClaimJob(s.ctx, []string{store.BuildQueue}, "w", time.Hour)
	check(s.t, err)
	pair := similarity.Pair{A: httpx.ParseID(a), B: httpx.ParseID(b), Score: 1}
	check(s.t, s.worker.FinishSimilarityRun(s.ctx, job, store.SimilarityOutcome{}, []similarity.Pair{pair}))
	return path + "/" + a + "/" + b
}

func TestStaffGetThePairsAndGroupsOfAContest(t *testing.T) {
	const path = "/contests/r/similarity"
	s := newCopySite(t, "r")
	ann, bob, cat, dan, eve := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cat"), s.entrant("dan"), s.entrant("eve", "r")
	s.admin.do("POST /contests/r/teams", teamOf("Owls", "cat dan"))
	first := s.sendSource(bob, "r", primesC)
	second := s.sendSource(ann, "r", renamedC)
	s.sendSource(ann, "r", "int main() {}")
	s.sendSource(cat, "r", digitsC)
	s.sendSource(dan, "r", digitsC)
	s.sendSource(eve, "", primesC)
	unread := s.sendSource(eve, "r", primesC+"// why??/\n")
	board := s.admin.get("/contests/r/leaderboard").pick("items")
	s.admin.get(path).has("status report items", "none - []")

	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() {
			if r := s.admin.send("POST "+path, nil); r.Status != 202 || r.pick("status") != "queued" {
				t.Errorf("got %d %s", r.Status, r.Body)
			}
		})
	}
	clicks.Wait()
	if got := s.searchJobs(); got != "1" {
		t.Fatalf("four clicks made %s jobs", got)
	}
	s.work()
	s.admin.get(path).
		has("items: problem a.user a.submission b.user b.submission score group", "sum bob "+first+" ann "+second+" 1 -").
		has("status report.compared report.unread report.first_unread report.submissions_since", "done 5 1 ["+unread+"] 0")
	s.admin.get(path+"/groups").has("items", "[]")
	s.admin.get("/contests/r/leaderboard").has("items", board)

	pair := s.admin.get(path+"/"+second+"/"+first).has("a.user source_a", "bob "+primesC).
		has("matches: a.first_line a.last_line b.first_line b.last_line", "2 4 2 4; 7 12 7 12")
	offset := func(field string) int { return testenv.Must(strconv.Atoi(pair.pick("matches.1.b." + field)))(t) }
	if got := pair.pick("source_b")[offset("from"):offset("to")]; !strings.HasPrefix(got, "n, total = 0") || !strings.HasSuffix(got, "total - total") {
		t.Errorf("the second match is %q", got)
	}
	s.admin.refused("404 no_similar_pair", "GET "+path+"/"+first+"/"+unread, nil)
	s.admin.refused("404 not_in_contest", "GET "+path+"?problem=other", nil)

	third := s.sendSource(dan, "r", primesC)
	s.admin.get(path).has("report.submissions_since", "1")
	s.admin.do("POST "+path, nil)
	s.admin.get(path).has("status", "queued").has("items: a.user b.user", "bob ann")
	s.work()
	s.admin.get(path+"?group=1&problem=sum").has("items: a.user b.user b.sender", "bob ann ann; bob Owls dan; ann Owls dan")
	s.admin.get(path+"?limit=1&cursor=1").has("next", "2").has("items: a.user b.user", "bob Owls")
	s.admin.get(path+"/groups").has("items: group problem score", "1 sum 1").
		has("items.0.members: user submission", "bob "+first+"; ann "+second+"; Owls "+third)

	s.admin.do("DELETE /users/bob", nil)
	s.admin.get(path).has("items: a.user b.user", "ann Owls")
	s.admin.get(path+"/groups").has("items", "[]")
	s.admin.do("POST "+path, nil)
	s.end("r")
	s.admin.do("DELETE /contests/r", nil)
	if got := s.searchJobs(); got != "0" {
		t.Errorf("%s jobs have outlived their contest", got)
	}
}

func TestASearchOfSeveralContestsIsOnlyForStaffOfThemAll(t *testing.T) {
	const path = "/contests/this/similarity"
	s := newCopySite(t, "this", "last")
	s.addVersion(s.admin, "other")
	s.contest("unlike", "ioi", nil, "other")
	both, one, former := s.account("both", access.Contestant), s.account("one", access.Contestant), s.account("former", access.Contestant)
	for _, role := range []string{"this/staff/both", "last/staff/both", "this/staff/one", "last/staff/former"} {
		s.admin.do("PUT /contests/"+role, object{"role": "judge"})
	}
	repeater := s.entrant("repeater", "last", "this")
	old := s.sendSource(s.entrant("senior", "last"), "last", primesC)
	s.sendSource(s.entrant("friend", "last"), "last", primesC)
	s.sendSource(repeater, "last", digitsC)
	s.sendSource(repeater, "this", digitsC)
	copied := s.sendSource(s.entrant("junior", "this"), "this", renamedC)

	one.refused("403 admins_only", "POST "+path, object{"with": []string{"last"}})
	one.refused("403 admins_only", "POST "+path, object{"with": []string{"missing"}})
	s.admin.refused("422 nothing_to_compare", "POST "+path, object{"with": []string{"unlike"}})
	s.admin.refused("422 too_many_to_compare", "POST "+path, object{"with": strings.Fields(strings.Repeat("last ", 21))})
	both.do("POST "+path, object{"with": []string{"last", "this", "last"}})
	one.get(path).has("status", "none")
	one.do("POST "+path, nil)
	s.work()
	both.do("POST "+path, object{"with": []string{"last"}})
	s.work()

	pair := path + "/" + old + "/" + copied
	both.get(path).has("report.with", "[last]").has("items: a.user a.contest b.user", "senior last junior; friend last junior")
	both.get(path+"/groups").has("items.0.members: user", "senior; friend; junior")
	both.get(pair)
	former.get("/contests/last/similarity").has("status", "none")
	former.refused("404 no_similar_pair", "GET /contests/last/similarity/"+old+"/"+copied, nil)
	s.admin.do("DELETE /contests/last/staff/both", nil)
	for _, u := range []user{one, both} {
		u.get(path).has("status report.with report.compared items", "done [] 2 []")
		u.get(path+"/groups").has("items", "[]")
		u.refused("404 no_similar_pair", "GET "+pair, nil)
	}
}

func TestASearchOutlivesItsWorkerOrSaysThatItFailed(t *testing.T) {
	const path = "/contests/r/similarity"
	s := newCopySite(t, "r")
	s.sendSource(s.entrant("ann", "r"), "r", primesC)
	s.admin.do("POST "+path, nil)
	// A click that comes before a worker does brings the search up to date.
	s.sendSource(s.entrant("bob", "r"), "r", primesC)
	s.admin.do("POST "+path, nil)
	lost := testenv.Must(s.worker.ClaimJob(s.ctx, []string{store.BuildQueue}, "killed", -time.Second))(t)
	s.admin.do("POST "+path, nil).has("status", "running")
	testenv.Must(s.worker.RecoverJobs(s.ctx, 0))(t)
	s.work()
	if err := s.worker.FinishSimilarityRun(s.ctx, lost, store.SimilarityOutcome{}, nil); !errors.Is(err, store.ErrLeaseLost) {
		t.Errorf("the first worker came back, and got %v", err)
	}
	s.admin.get(path).has("status", "done").has("items: a.user b.user", "ann bob")

	s.admin.do("POST "+path, nil)
	s.Query(t, `UPDATE jobs SET failures = 5`)
	s.work()
	s.admin.get(path).has("status", "failed").mentions("Start it again").has("items: a.user b.user", "ann bob")
	s.admin.do("POST "+path, nil).has("status error report.compared", "queued - 2")
}

func TestAPackagesStarterMakesNoPair(t *testing.T) {
	s := copySite{site: newSite(t), t: t}
	s.Query(t, `UPDATE problem_versions SET problem = problem || jsonb_build_object('templates', jsonb_build_object('c', $c$`+primesC+`$c$))`)
	s.contest("r", "ioi", nil, "sum")
	for name, source := range map[string]string{"ann": primesC, "bob": renamedC} {
		s.sendSource(s.entrant(name, "r"), "r", source)
	}
	s.admin.do("POST /contests/r/similarity", nil)
	s.work()
	s.admin.get("/contests/r/similarity").has("report.compared items", "2 []")
}
