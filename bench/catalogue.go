package main

import (
	"bytes"
	"fmt"
	"net/url"
	"time"
)

const (
	smallCatalogue        = 300
	largeCatalogue        = 10_000
	catalogueUsers        = 3000
	submissionsPerProblem = 50
)

// catalogueSQL fills a database with public problems and practice. It takes the numbers of users, submissions and
// problems. Each problem has three of 45 tags, and one in ten hides them. Half of the submissions are accepted. The
// reader, who is the middle user, has solved 100 problems and owns them all.
const catalogueSQL = `
	SELECT setseed(0.5);
	INSERT INTO languages VALUES ('c', 'C', '', '', '.c', 'c', false, 0, 'infinity');
	INSERT INTO users (username, username_key, role, password)
	SELECT 'u' || i, 'u' || i, 'setter', '' FROM generate_series(1, %[1]d) AS i;
	INSERT INTO problems (slug, hides_tags) SELECT 'p' || i, i %% 10 = 0 FROM generate_series(1, %[3]d) AS i;
	INSERT INTO problem_staff SELECT id, %[1]d / 2, 'owner' FROM problems;
	INSERT INTO problem_versions (
		problem_id, number, files, status, report, problem, facts, titles, weight, max_score, kind, labels)
	SELECT id, 1, '{}', 'ready', '{}', '{}', facts, facts -> 'titles', 1, 1e8, 'classic', facts -> 'labels'
	FROM problems, jsonb_build_object(
		'kind', 'classic',
		'titles', jsonb_build_object('zh', (ARRAY['最短路径', '区间求和', '背包问题'])[1 + id %% 3] || md5(slug)),
		'statement', jsonb_build_object('text', repeat(md5(slug), 100)),
		'labels', jsonb_build_object(
			'tags', ARRAY['a' || id %% 3, 'b' || id %% 11, 'c' || id %% 31],
			'difficulty', 1 + id / 3 %% 10, 'source', 'NOIP ' || 2000 + id %% 25)
	) AS facts ORDER BY id;
	UPDATE problems SET latest_id = id, version_id = id;
	CREATE TEMPORARY TABLE drawn AS
	SELECT id, CASE WHEN id <= 200 THEN %[1]d / 2 ELSE 1 + floor(random() * (%[1]d / 2 - 1))::int END AS user_id,
		1 + id %% %[3]d AS problem_id, CASE WHEN id %% 2 = 0 THEN 'accepted' ELSE 'wrong_answer' END AS verdict
	FROM generate_series(1, %[2]d) AS id;
	WITH sent AS (
		INSERT INTO submissions (user_id, problem_id, language, source, ranked, result_id, verdict, ever_accepted)
		SELECT user_id, problem_id, 'c', 'x', true, id, verdict, verdict = 'accepted' FROM drawn ORDER BY id
	)
	INSERT INTO results (submission_id, version_id, job_id, verdict, score, rating, points, report)
	SELECT id, problem_id, -id, verdict, 0, (verdict = 'accepted')::int, 0, '{}' FROM drawn ORDER BY id;
	INSERT INTO bests
	SELECT user_id, problem_id, NULL, true, 1, 0, min(created_at) FROM submissions WHERE ever_accepted GROUP BY 1, 2`

var catalogueQueries = []struct {
	name, query string
	rows        int
}{
	{"first page", "", 50},
	{"by tag", "tag=a1", 50},
	{"by difficulty", "difficulty=3-5", 50},
	{"searched", "search=" + url.QueryEscape("区间 noip"), 50},
	{"searched in vain", "search=" + url.QueryEscape("没有这题"), 0},
	{"unsolved, most solved first", "solved=false&sort=most_solved", 50},
	{"a setter's, by tag", "own=true&tag=a1", 50},
}

// catalogue times the list of a large bank's problems beside a small one's, through HTTP.
func (b *bench) catalogue() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var banks []*round
	for _, problems := range []int{largeCatalogue, smallCatalogue} {
		r := &round{ctx: b.ctx, entrants: catalogueUsers, submissions: problems * submissionsPerProblem}
		defer r.close()
		fill := fmt.Sprintf(catalogueSQL, r.entrants, r.submissions, problems)
		if err := r.openWith(fmt.Sprint(b.dir, "/catalogue", problems), fill); err != nil {
			return err
		}
		banks = append(banks, r)
	}
	large, small := banks[0], banks[1]
	beside := fmt.Sprint("of ", smallCatalogue)
	if err := coldCatalogue(large, small, beside); err != nil {
		return err
	}
	turns := schedule{rounds: 41, batch: 20}
	for _, c := range catalogueQueries {
		ours, theirs := problemLister(large, c.query, c.rows), problemLister(small, c.query, c.rows)
		if err := b.atMost(2, "10,000 problems: "+c.name, beside, turns, ours, theirs); err != nil {
			return err
		}
	}
	return b.atMost(2, "10,000 problems: the page", beside, turns, pageGetter(large), pageGetter(small))
}

// coldCatalogue times the first request, which reads every problem and counts every submission.
func coldCatalogue(large, small *round, beside string) error {
	var times []time.Duration
	for _, r := range []*round{large, small} {
		start := time.Now()
		if err := problemLister(r, "", 50)(); err != nil {
			return err
		}
		times = append(times, time.Since(start))
	}
	printRow("10,000 problems: first request", ms(times[0]), beside, ms(times[1]), "", "")
	return nil
}

func problemLister(r *round, query string, rows int) contender {
	return func() error {
		reply, err := r.reader.Do("GET", "/problems?"+query, nil)
		if err != nil {
			return err
		}
		return checkRows(reply.Body, `"solvers"`, rows)
	}
}

func pageGetter(r *round) contender {
	return func() error {
		page, err := r.reader.Page("/problems?tag=a1&sort=easiest")
		if err != nil {
			return err
		}
		return checkRows(page.Body, `href="/problems/p`, 50)
	}
}

func checkRows(body []byte, mark string, want int) error {
	if got := bytes.Count(body, []byte(mark)); got != want {
		return fmt.Errorf("got %d rows, want %d: %.200s", got, want, body)
	}
	return nil
}
