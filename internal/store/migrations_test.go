package store_test

import (
	"errors"
	"os/exec"
	"testing"

	"quarry/internal/ops/local"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// rejudgedInTheRelease adds rejudges to the first release's dump, as that release stored them. In the
// dump, submissions 1 and 3 are wrong, 2 and 4 are accepted, and 1 and 2 are in a contest.
const rejudgedInTheRelease = `
	INSERT INTO rejudges (user_id, errors_only, state)
	VALUES (1, false, 'applied'), (1, false, 'held'), (1, false, 'dropped'), (1, false, 'applied');
	INSERT INTO results (submission_id, version_id, job_id, rejudge_id, verdict, score, rating, points, report)
	SELECT submission, 1, job, rejudge, verdict, 0, 0, 0, jsonb_build_object('verdict', verdict) FROM (VALUES
		(2, 101, 1, 'judge_error'), (2, 102, 4, 'judge_error'),
		(4, 103, 2, 'judge_error'), (4, 104, 3, 'judge_error'),
		(3, 105, 1, 'judge_error'), (3, 106, 4, 'time_limit')
	) AS r (submission, job, rejudge, verdict);
	UPDATE submissions SET verdict = 'time_limit', result_id = (SELECT id FROM results WHERE job_id = 106) WHERE id = 3`

func loadFirstRelease(t *testing.T) *testenv.Platform {
	p := &testenv.Platform{Services: testenv.Services(t)}
	url, psql := p.Services.Site.DatabaseURL, testenv.Must(local.FindPostgres(""))(t)+"/psql"
	load := exec.Command(psql, "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=../../e2e/testdata/database-0.1.sql", url)
	if out, err := load.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return p
}

func TestMigratingOpensTheJudgeErrorsThatTheFirstReleaseHid(t *testing.T) {
	p := loadFirstRelease(t)
	p.Query(t, rejudgedInTheRelease)
	const bests = `SELECT string_agg(slug, ' ' ORDER BY slug) FROM bests JOIN problems ON id = problem_id`
	if got := p.Query(t, bests); got != "sum twice" {
		t.Fatalf("before migrating, the solved problems are %q", got)
	}
	revision := p.Query(t, `SELECT revision FROM contests WHERE slug = 'cup'`)

	s := testenv.Must(store.Open(t.Context(), p.Services.Site.DatabaseURL))(t)
	defer s.Close()
	testenv.Check(t, s.Migrate(t.Context()))
	for _, c := range []struct{ query, want string }{
		{`SELECT string_agg(verdict, ' ' ORDER BY id) FROM submissions`, "wrong_answer judge_error time_limit accepted"},
		{`SELECT job_id, ever_accepted FROM submissions s JOIN results r ON r.id = result_id WHERE s.id = 2`, "102|t"},
		{`SELECT rules_revision > ` + revision + ` FROM contests WHERE slug = 'cup'`, "t"},
		{bests, "twice"},
	} {
		if got := p.Query(t, c.query); got != c.want {
			t.Errorf("%s: got %q, want %q", c.query, got, c.want)
		}
	}
}

// settersInTheRelease makes user 2 a setter who has made the first version of twice, and adds three previews of
// sum: the admin's, one of user 2's that has judged a submission to a contest, and one that has not.
const settersInTheRelease = `
	UPDATE users SET role = 'setter' WHERE id = 2;
	UPDATE problem_versions SET author_id = CASE WHEN problem_id = (SELECT id FROM problems WHERE slug = 'twice') THEN 2 END;
	INSERT INTO rejudges (user_id, problem_id, errors_only, state)
	SELECT starter, problem_id, false, 'held' FROM submissions, unnest('{1,2,2}'::int[]) AS starter WHERE id = 1;
	INSERT INTO results (submission_id, version_id, job_id, rejudge_id, verdict, score, rating, points, report)
	VALUES (1, 1, 101, 2, 'wrong_answer', 0, 0, 0, '{}')`

func TestMigratingTellsWhichRejudgesAreOfPracticeAndWhichProblemsAreBundled(t *testing.T) {
	p := loadFirstRelease(t)
	p.Query(t, settersInTheRelease)
	s := testenv.Must(store.Open(t.Context(), p.Services.Site.DatabaseURL))(t)
	defer s.Close()
	testenv.Check(t, s.Migrate(t.Context()))
	for query, want := range map[string]string{
		`SELECT practice_only FROM rejudges ORDER BY id`:                                  "f\nf\nt",
		`SELECT slug, bundled FROM problems WHERE slug IN ('sum', 'twice') ORDER BY slug`: "sum|t\ntwice|f",
	} {
		if got := p.Query(t, query); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestEachDatabaseIsASiteOfItsOwnAndItsWorkersAgree(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			site, worker := testenv.Must(f.Store.SiteID(t.Context()))(t), testenv.Must(f.worker.SiteID(t.Context()))(t)
			if site != worker || seen[site] {
				t.Errorf("the site has the ID %s and its worker %s; earlier sites had %v", site, worker, seen)
			}
			seen[site] = true
		})
	}
}

// moreEntriesAndJobs adds to the first release's dump, which has user 2 in contest 1 and one submission queued.
const moreEntriesAndJobs = `
	INSERT INTO entries (contest_id, user_id, official, disqualified, qualified, revision)
	VALUES (1, 1, false, true, true, 4);
	INSERT INTO rejudges (user_id, errors_only, state) VALUES (1, false, 'held');
	UPDATE problem_versions SET status = 'building', problem = NULL WHERE id = 2;
	INSERT INTO jobs (queue, version_id, submission_id, user_id, rejudge_id, priority, state) VALUES
		('python', 1, 3, 2, (SELECT max(id) FROM rejudges), 30, 'queued'),
		('_build', 2, NULL, NULL, NULL, 20, 'queued'),
		('_build', 1, NULL, NULL, NULL, 20, 'queued')`

func TestMigratingMakesAParticipantOfEachEntryAndNamesEachJobsKind(t *testing.T) {
	p := loadFirstRelease(t)
	p.Query(t, moreEntriesAndJobs)
	s := testenv.Must(store.Open(t.Context(), p.Services.Site.DatabaseURL))(t)
	defer s.Close()
	testenv.Check(t, s.Migrate(t.Context()))
	for query, want := range map[string]string{
		`SELECT user_id, official, disqualified, qualified, revision
			FROM participants JOIN participant_members ON participant_id = id ORDER BY user_id`: "1|f|t|t|4\n2|t|f|f|6",
		`SELECT s.id, m.user_id FROM submissions s JOIN participant_members m USING (participant_id)
			ORDER BY s.id`: "1|2\n2|2",
		`SELECT string_agg(kind, ' ' ORDER BY id) FROM jobs`:                "judge rejudge build mutants",
		`SELECT nextval('participants_id_seq') > max(id) FROM participants`: "t",
	} {
		if got := p.Query(t, query); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestAWorkerWaitsUntilItHasTheRightsOfThePresentSchema(t *testing.T) {
	f := newFixture(t)
	// This is what a site leaves that dies between migrating and granting.
	f.Query(t, `UPDATE site SET granted_schema = granted_schema - 1`)
	if _, err := f.worker.SiteID(t.Context()); !errors.Is(err, store.ErrSchemaBehind) {
		t.Fatalf("got %v, want %v", err, store.ErrSchemaBehind)
	}
	testenv.Check(t, f.Store.Migrate(t.Context()))
	testenv.Must(f.worker.SiteID(t.Context()))(t)
}
