package api_test

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// site is a platform whose worker is played by the test, with a worker's rights in the database.
type site struct {
	*testenv.Platform
	t               tb
	ctx             context.Context
	worker          *store.Store
	held            []store.Job // claimed, and not finished
	admin, stranger user
	labels          map[string]problem.Labels // that a build gives the problem of a slug
	// start is when its contests start, 100 minutes ago.
	start time.Time
}

// newBareSite has no languages, and has built nothing.
func newBareSite(t *testing.T) *site {
	s := &site{Platform: testenv.NewPlatform(t), t: t, ctx: t.Context(), start: time.Now().Add(-100 * time.Minute).Truncate(time.Second)}
	s.stranger = user{Client: s.Client, t: t, name: "a stranger"}
	s.admin = s.signIn(testenv.Must(s.Store.Login(s.ctx, "admin"))(t).User)
	return s
}

// newSite has C and Python, the public problem sum, and some drafts of the admin's.
func newSite(t *testing.T, drafts ...string) *site {
	s := newBareSite(t)
	s.worker = testenv.Must(store.Open(s.ctx, s.Worker.DatabaseURL))(t)
	t.Cleanup(s.worker.Close)
	check(t, s.worker.RegisterLanguages(s.ctx, []store.Language{{ID: "c", Syntax: "c", Extension: ".c"}, {ID: "python", Syntax: "python", Extension: ".py"}}))
	s.Query(t, `UPDATE languages SET seen_at = 'infinity'`)
	s.finishBuild("sum")
	for _, slug := range drafts {
		s.addVersion(s.admin, slug)
	}
	return s
}

func (s *site) signIn(u store.User) user {
	token, err := s.Backend.Accounts.IssueToken(s.ctx, u.Actor(), store.APIToken)
	check(s.t, err)
	return user{testenv.Client{Site: s.Client.Site, Token: token.Secret}, s.t, u.ID, u.Username}
}

func (s *site) account(name string, role access.Role) user {
	u, err := s.Store.CreateUser(s.ctx, store.User{Username: name, Role: role}, "")
	check(s.t, err)
	return s.signIn(u)
}

// entrant is a new contestant, whom the admin has entered in some contests.
func (s *site) entrant(name string, contests ...string) user {
	u := s.account(name, access.Contestant)
	for _, slug := range contests {
		s.admin.do("PUT /contests/"+slug+"/entries/"+name, nil)
	}
	return u
}

// addVersion makes a ready one, and does not publish it.
func (s *site) addVersion(author user, slug string) {
	_, err := s.Store.Problem(s.ctx, 0, slug, 0)
	_, _, err = s.Store.AddVersion(s.ctx, store.NewVersion{Slug: slug, Files: blob.Tree{}, AuthorID: author.id, IsNew: errors.Is(err, store.ErrNotFound)})
	check(s.t, err)
	s.finishBuild(slug)
}

// finishBuild gives the next version a weight of 2, and a statement and a write-up with a picture each.
func (s *site) finishBuild(slug string) {
	document := func(text string) problem.Documents {
		picture := blob.Sum([]byte("picture of the " + text))
		check(s.t, s.worker.PutBlob(s.ctx, picture, strings.NewReader("picture of the "+text)))
		return problem.Documents{
			ByLanguage: map[string]problem.Document{"en": {Format: "md", Text: text + " of " + slug}}, Files: map[string]blob.ID{"img/a.png": picture},
		}
	}
	job, err := s.worker.ClaimJob(s.ctx, []string{store.BuildQueue}, "w", time.Hour)
	check(s.t, err)
	check(s.t, s.worker.FinishBuild(s.ctx, job, &problem.Problem{Facts: problem.Facts{
		Kind: problem.Classic, Titles: map[string]string{"en": "Title of " + slug}, Statement: document("statement"), WriteUp: document("write-up"),
		Labels: s.labels[slug], Weight: 2, MaxScore: 100 * unit.Point, Limits: problem.Limits{Time: time.Second, Source: unit.KiB, TimeFactors: map[string]float64{"python": 3}},
	}}, result.NewVerification(nil, nil)))
}

func (s *site) minute(m float64) time.Time {
	return s.start.Add(time.Duration(m * float64(time.Minute)))
}

// sectors takes the slugs of each, with spaces between.
func sectors(lists ...string) (all []object) {
	for i, list := range lists {
		var problems []object
		for slug := range strings.FieldsSeq(list) {
			problems = append(problems, object{"slug": slug})
		}
		all = append(all, object{"name": "Sector " + strconv.Itoa(i), "problems": problems})
	}
	return all
}

// contest creates one that is half way through its 200 minutes, unless the settings say otherwise.
func (s *site) contest(slug, format string, settings object, lists ...string) reply {
	s.t.Helper()
	body := object{"slug": slug, "title": "Round", "format": format, "starts_at": s.start, "ends_at": s.minute(200), "sectors": sectors(lists...)}
	maps.Copy(body, settings)
	return s.admin.do("POST /contests", body)
}

// end moves a contest's end to the present.
func (s *site) end(slug string) {
	s.t.Helper()
	s.admin.do("PATCH /contests/"+slug, object{"ends_at": s.admin.get("/contests/" + slug).pick("now")})
}

func entry(contest, slug string) object {
	return object{"contest": contest, "problem": slug, "language": "c", "source": "int main() {}"}
}

// submit goes through the API. With no contest it is practice.
func (u user) submit(contest, slug string) string {
	u.t.Helper()
	return u.do("POST /submissions", entry(contest, slug)).pick("id")
}

// submitAt stores a submission as the API would have at some minute of a contest.
func (s *site) submitAt(u user, contest, slug string, minute float64) string {
	s.t.Helper()
	return s.store(u, contest, slug, s.minute(minute), false)
}

// store is submitAt for any moment. What someone who is no entrant sends is part of their virtual run.
func (s *site) store(u user, contest, slug string, at time.Time, afterEnd bool) string {
	s.t.Helper()
	c, err := s.Store.Contest(s.ctx, u.id, contest)
	check(s.t, err)
	p, _ := c.FindProblem(slug)
	id, _, err := s.Store.CreateSubmission(s.ctx, store.NewSubmission{
		Language: "c", Source: []byte("x"),
		UserID: u.id, ProblemID: p.ID, VersionID: p.VersionID, ContestID: c.ID, ParticipantID: cmp.Or(c.Own, c.Virtual).ID,
		At: &at, AfterEnd: afterEnd, Ranked: true, Urgent: true,
	})
	check(s.t, err)
	return strconv.FormatInt(id, 10)
}

// claimAll takes every job that a worker could.
func (s *site) claimAll() {
	for {
		job, err := s.worker.ClaimJob(s.ctx, []string{"c", "python"}, "w", time.Hour)
		if errors.Is(err, store.ErrNotFound) {
			return
		}
		check(s.t, err)
		s.held = append(s.held, job)
	}
}

// finish ends the job that is held at an index.
func (s *site) finish(i int, report result.Report) error {
	_, err := s.worker.FinishSubmission(s.ctx, s.held[i], report)
	s.held = slices.Delete(s.held, i, i+1)
	return err
}

// judge finishes the job of a submission that was claimed first, and returns it.
func (s *site) judge(id string, report result.Report) store.Job {
	s.t.Helper()
	s.claimAll()
	i := slices.IndexFunc(s.held, func(job store.Job) bool { return strconv.FormatInt(job.SubmissionID, 10) == id })
	if i < 0 {
		s.t.Fatalf("submission %s has no job that a worker could claim", id)
	}
	job := s.held[i]
	check(s.t, s.finish(i, report))
	return job
}

// play is submitAt and judge.
func (s *site) play(u user, contest, slug string, minute float64, report result.Report) string {
	s.t.Helper()
	id := s.submitAt(u, contest, slug, minute)
	s.judge(id, report)
	return id
}

var (
	right  = stars(3)
	wrong  = result.Report{Verdict: result.WrongAnswer}
	broken = result.Report{Verdict: result.CompileError}
	failed = result.Failure("the checker crashed")
)

func stars(n int) result.Report {
	return result.Report{Verdict: result.Accepted, Score: 100 * unit.Point, Rating: n, Points: 2 * n}
}

// scored has a group for each number of points, and is accepted at 100.
func scored(points ...string) result.Report {
	report := wrong
	for i, text := range points {
		score, _ := unit.ParseScore(text) // the tests' own numbers
		report.Score, report.Groups = report.Score+score, append(report.Groups, result.GroupResult{Name: strconv.Itoa(i), Score: score})
	}
	if report.Score == 100*unit.Point {
		report.Verdict, report.Rating, report.Points = result.Accepted, 3, 6
	}
	return report
}
