package main

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"time"

	"quarry/internal/site"
	"quarry/internal/site/paging"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

const (
	practiceUsers    = 50_000
	solvesPerUser    = 10
	practiceProblems = 1000
)

// practiceSQL takes the numbers of users, solves for each, and problems. Everyone has solved the first problem, which
// alone has its submissions, and nobody the last.
const practiceSQL = `
	SELECT setseed(0.5);
	INSERT INTO languages VALUES ('c', 'C', '', '', '.c', 'c', false, 0, 'infinity');
	INSERT INTO users (username, username_key, role, password)
	SELECT 'u' || i, 'u' || i, 'contestant', '' FROM generate_series(1, %[1]d) AS i;
	INSERT INTO problems (slug) SELECT 'p' || i FROM generate_series(1, %[3]d) AS i;
	INSERT INTO problem_versions (
		problem_id, number, files, status, report, problem, facts, titles, weight, max_score)
	SELECT id, 1, '{}', 'ready', '{}', '{}', '{}', '{}', 1, 1e8 FROM problems ORDER BY id;
	UPDATE problems SET latest_id = id, version_id = id;
	INSERT INTO bests
	SELECT id, CASE WHEN n = 1 THEN 1 ELSE 2 + (id * 31 + n * 97) %% (%[3]d - 2) END, NULL, true,
		1 + n %% 3, 1 + floor(random() * 30), now() - random() * interval '1 year'
	FROM generate_series(1, %[2]d) AS n, users ORDER BY n, id;
	INSERT INTO submissions (user_id, problem_id, language, source, ranked, ever_accepted)
	SELECT id, 1, 'c', 'x', true, true FROM users`

// practiceSite is a site whose users solve the last problem, one after another.
type practiceSite struct {
	*round
	solvers int
}

// practice times the readers of a large practice board with verdicts arriving, beside the same with none. The site,
// Postgres and the client share all the cores.
func (b *bench) practice() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	s := &practiceSite{round: &round{ctx: b.ctx, entrants: practiceUsers}}
	defer s.close()
	fill := fmt.Sprintf(practiceSQL, practiceUsers, solvesPerUser, practiceProblems)
	if err := s.openWith(b.path("practice"), fill); err != nil {
		return err
	}
	board := s.getter("/api/v1/leaderboard?cursor=25000", `"rank"`, paging.DefaultSize)
	cold, err := timeOf(board)
	if err != nil {
		return err
	}
	printRow("practice board, first read", ms(cold), "", "", "", "")
	profile := s.getter("/users/u40000", `href="/problems/p`, solvesPerUser)
	for _, c := range []struct {
		name string
		read contender
	}{
		{"profile", profile},
		{"profile by API", s.getter("/api/v1/users/u40000", `"slug"`, solvesPerUser)},
		{"practice board", s.getter("/leaderboard?cursor=25000", `href="/users/u`, paging.DefaultSize)},
		{"practice board by API", board},
		{"home page", s.getter("/", "</main>", 1)},
	} {
		if err := s.compareWithIdle(c.name, c.read); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	if err := s.hideAProblem(board); err != nil {
		return err
	}
	return s.checkAgainstNewSite()
}

func timeOf(do contender) (time.Duration, error) {
	start := time.Now()
	err := do()
	return time.Since(start), err
}

// getter reads a page as a stranger, and fails unless it has a mark some number of times.
func (s *practiceSite) getter(path, mark string, want int) contender {
	return func() error {
		page, err := testenv.Client{Site: s.reader.Site}.Page(path)
		if err != nil {
			return err
		}
		return checkRows(page.Body, mark, want)
	}
}

// solve stores one more user's accepted verdict, as the site and a worker would.
func (s *practiceSite) solve() error {
	s.solvers++
	_, _, err := s.store.CreateSubmission(s.ctx, store.NewSubmission{
		UserID:    int64(s.solvers),
		ProblemID: practiceProblems,
		VersionID: practiceProblems,
		Language:  "c",
		Source:    []byte("x"),
		Ranked:    true,
	})
	if err != nil {
		return err
	}
	job, err := s.store.ClaimJob(s.ctx, []string{"c"}, "bench", time.Hour)
	if err != nil {
		return err
	}
	return s.accept(job)
}

// compareWithIdle times ten reads after each verdict and ten more after none, and apart from those the first of each.
func (s *practiceSite) compareWithIdle(name string, read contender) error {
	const rounds, readsPerVerdict = 101, 10
	var firsts, means [2][]time.Duration // with a verdict, and with none
	for range rounds {
		if err := s.solve(); err != nil {
			return err
		}
		for side := range means {
			var total time.Duration
			for i := range readsPerVerdict {
				took, err := timeOf(read)
				if err != nil {
					return err
				}
				if i == 0 {
					firsts[side] = append(firsts[side], took)
				}
				total += took
			}
			means[side] = append(means[side], total/readsPerVerdict)
		}
	}
	printTimes(2, name+", with verdicts", "idle", middleOf(means[0]), middleOf(means[1]))
	first, idle := middleOf(firsts[0]), middleOf(firsts[1])
	printRow(name+", just after one", ms(first), "idle", ms(idle),
		fmt.Sprintf("%.2fx", float64(first)/float64(idle)), "")
	return nil
}

func middleOf(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// hideAProblem changes every user's standing. Two readers then read until the board shows that, and one of them must
// never have waited for it.
func (s *practiceSite) hideAProblem(read contender) error {
	if err := s.store.Publish(s.ctx, 1, 1, new(false)); err != nil {
		return err
	}
	type outcome struct {
		slowest time.Duration
		err     error
	}
	outcomes := make(chan outcome)
	for range 2 {
		go func() {
			slowest, err := s.readUntilHidden(read)
			outcomes <- outcome{slowest, err}
		}()
	}
	one, other := <-outcomes, <-outcomes
	if err := errors.Join(one.err, other.err); err != nil {
		return err
	}
	bystander, worker := min(one.slowest, other.slowest), max(one.slowest, other.slowest)
	printTimes(0.5, "slowest read as all standings change", "the one that works it out", bystander, worker)
	return nil
}

func (s *practiceSite) readUntilHidden(read contender) (slowest time.Duration, err error) {
	for s.ctx.Err() == nil {
		start := time.Now()
		if err := read(); err != nil {
			return 0, err
		}
		profile, err := s.reader.Do("GET", "/users/u40000", nil)
		if err != nil {
			return 0, err
		}
		slowest = max(slowest, time.Since(start))
		if bytes.Contains(profile.Body, fmt.Append(nil, `"solved":`, solvesPerUser-1)) {
			break
		}
	}
	return slowest, s.ctx.Err()
}

// checkAgainstNewSite holds the whole board, after one more verdict, against that of a site which has just started.
func (s *practiceSite) checkAgainstNewSite() error {
	if err := s.solve(); err != nil {
		return err
	}
	backend, err := s.newSite()
	if err != nil {
		return err
	}
	defer backend.Close()
	solved := 0
	for offset := 0; offset < practiceUsers; offset += paging.MaxSize {
		inPage, err := s.checkPage(backend, offset)
		if err != nil {
			return err
		}
		solved += inPage
	}
	if want := practiceUsers*(solvesPerUser-1) + s.solvers; solved != want {
		return fmt.Errorf("the board has %d solves, want %d", solved, want)
	}
	return nil
}

func (s *practiceSite) checkPage(fresh *site.Site, offset int) (solved int, err error) {
	type standing struct {
		Rank, Solved int
		User         string
		Points       int64
	}
	var got struct{ Items []standing }
	path := fmt.Sprintf("/leaderboard?limit=%d&cursor=%d", paging.MaxSize, offset)
	if err := s.reader.Call("GET", path, nil, 200, &got); err != nil {
		return 0, err
	}
	page, err := fresh.Boards.Practice(s.ctx, paging.Request{Cursor: strconv.Itoa(offset), Limit: paging.MaxSize})
	if err != nil {
		return 0, err
	}
	var want []standing
	for _, row := range page.Items {
		want = append(want, standing{Rank: row.Rank, Solved: row.Solved, User: row.User, Points: row.Points})
		solved += row.Solved
	}
	if !reflect.DeepEqual(got.Items, want) {
		return 0, fmt.Errorf("from row %d, the board differs from a new site's", offset)
	}
	return solved, nil
}
