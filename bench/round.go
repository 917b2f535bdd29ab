package main

import (
	"context"
	"fmt"
	"time"

	"quarry/internal/ops/local"
	"quarry/internal/result"
	"quarry/internal/site"
	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

const roundProblems = 12

// roundSQL fills a database with an ICPC round that is in its fourth hour and freezes in its fifth. It
// takes the numbers of entrants, submissions and problems. Submissions arrive evenly from entrants
// chosen at random, and the better the entrant and the easier the problem, the more are accepted.
const roundSQL = `
	SELECT setseed(0.5);
	INSERT INTO languages VALUES ('c', 'C', '', '', '.c', 'c', false, 0, 'infinity');
	INSERT INTO users (username, username_key, role, password, name, school)
	SELECT 'u' || i, 'u' || i, 'contestant', '', 'Entrant ' || i, 'School ' || i %% (%[1]d / 10)
	FROM generate_series(1, %[1]d) AS i;
	INSERT INTO problems (slug) SELECT 'p' || i FROM generate_series(1, %[3]d) AS i;
	INSERT INTO problem_versions (
		problem_id, number, files, status, report, problem, facts, titles, weight, max_score)
	SELECT id, 1, '{}', 'ready', '{}', '{}', '{}', '{}', 1, 1e8 FROM problems ORDER BY id;
	UPDATE problems SET latest_id = id;
	INSERT INTO contests (
		slug, title, format, starts_at, ends_at, freeze_at,
		qualify, base, open, languages, time_factors, full_feedback, excludes, admits, demo)
	VALUES (
		'round', 'Round', 'icpc', now() - interval '3 hours', now() + interval '2 hours', now() + interval '1 hour',
		%[1]d / 2, 0, true, '{}', true, false, '{}', '{}', false);
	INSERT INTO contest_problems SELECT 1, id, id, id, 0, '' FROM problems;
	INSERT INTO participants (id, contest_id, official) SELECT id, 1, true FROM users;
	INSERT INTO participant_members (participant_id, contest_id, user_id) SELECT id, 1, id FROM users;
	CREATE TEMPORARY TABLE drawn AS
	SELECT *, CASE
		WHEN random() < 1.2 * user_id / %[1]d * problem_id / %[3]d THEN 'accepted' ELSE 'wrong_answer'
	END AS verdict
	FROM (
		SELECT id, 1 + floor(random() * %[1]d)::int AS user_id, 1 + floor(random() * %[3]d)::int AS problem_id
		FROM generate_series(1, %[2]d) AS id) AS s;
	WITH sent AS (
		INSERT INTO submissions (
			user_id, participant_id, problem_id, contest_id, language, source, ranked,
			result_id, verdict, ever_accepted, created_at)
		SELECT user_id, user_id, problem_id, 1, 'c', 'x', true,
			id, verdict, verdict = 'accepted', now() - interval '3 hours' * (1 - id::float / %[2]d)
		FROM drawn ORDER BY id
	)
	INSERT INTO results (submission_id, version_id, job_id, verdict, score, rating, points, report)
	SELECT id, problem_id, -id, verdict, 0, (verdict = 'accepted')::int, 0, '{}' FROM drawn ORDER BY id;
	INSERT INTO bests
	SELECT user_id, problem_id, 1, true, 1, 0, min(created_at) FROM submissions WHERE ever_accepted GROUP BY 1, 2`

// round is a site in this process with one contest, on a Postgres and a Redis of its own.
type round struct {
	ctx                   context.Context
	entrants, submissions int
	services              *local.Services
	store                 *store.Store
	reader                testenv.Client // an entrant's
	cleanups              []func()
}

func (r *round) close() {
	for i := range r.cleanups {
		r.cleanups[len(r.cleanups)-1-i]()
	}
}

func (r *round) open(dir string) error {
	return r.openWith(dir, fmt.Sprintf(roundSQL, r.entrants, r.submissions, roundProblems))
}

// openWith takes the statements that fill the database.
func (r *round) openWith(dir, fill string) error {
	folder, err := local.Claim(dir)
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, folder.Release)
	if r.services, err = folder.Start(r.ctx, nil); err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.services.Stop)
	backend, err := r.newSite()
	if err != nil {
		return err
	}
	stranger, stop := testenv.Serve(backend)
	r.reader = stranger
	r.cleanups = append(r.cleanups, stop, backend.Close)
	for _, statement := range []string{fill, `VACUUM ANALYZE`} {
		if out, err := testenv.SQL(r.services.Site.DatabaseURL, statement); err != nil {
			return fmt.Errorf("fill the database: %s", out)
		}
	}
	if r.store, err = store.Open(r.ctx, r.services.Site.DatabaseURL); err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.store.Close)
	token, err := backend.Accounts.IssueToken(r.ctx, access.Actor{ID: int64(r.entrants / 2)}, store.APIToken)
	if err != nil {
		return err
	}
	r.reader.Token = token.Secret
	return nil
}

func (r *round) newSite() (*site.Site, error) {
	return site.Open(r.ctx, site.Config{Services: r.services.Site})
}

// board is as much of a page as the benchmarks check.
type board struct {
	Total int
	Own   struct {
		Rank     int
		Problems []struct{ Pending int }
	}
}

func (r *round) read(query string) (board, error) {
	var b board
	if err := r.reader.Call("GET", "/contests/round/leaderboard?"+query, nil, 200, &b); err != nil {
		return board{}, err
	}
	if b.Total != r.entrants || b.Own.Rank == 0 {
		return board{}, fmt.Errorf("the board has %d of %d entrants, and the reader's rank is %d",
			b.Total, r.entrants, b.Own.Rank)
	}
	return b, nil
}

// pending stores a submission and claims its job, as the site and a worker would.
func (r *round) pending(user, problem int) (store.Job, error) {
	_, _, err := r.store.CreateSubmission(r.ctx, store.NewSubmission{
		UserID:        int64(user),
		ProblemID:     int64(problem),
		VersionID:     int64(problem),
		Language:      "c",
		Source:        []byte("x"),
		ContestID:     1,
		ParticipantID: int64(user),
		Urgent:        true,
	})
	if err != nil {
		return store.Job{}, err
	}
	return r.store.ClaimJob(r.ctx, []string{"c"}, "bench", time.Hour)
}

func (r *round) accept(job store.Job) error {
	_, err := r.store.FinishSubmission(r.ctx, job, result.Report{Verdict: result.Accepted, Rating: 3, Points: 3})
	return err
}
