package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/contestapi"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// runsSQL gives each problem of a round, and each result, ten tests.
const runsSQL = `;
	CREATE TEMPORARY TABLE tests AS
	SELECT jsonb_build_object('tests', jsonb_agg(
		jsonb_build_object('name', 'secret/' || i, 'verdict', 'accepted', 'time_ms', i, 'memory_kb', 1000))) AS tests
	FROM generate_series(1, 10) AS i;
	UPDATE problem_versions SET problem = (SELECT tests FROM tests);
	UPDATE results SET report = (SELECT tests FROM tests);
	UPDATE users SET role = 'admin' WHERE id = 1`

// contestAPI times the Contest API of a large round, through HTTP. The site, Postgres and the client share all the
// cores.
func (b *bench) contestAPI() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	small, large := &round{entrants: 30, submissions: 1000}, &round{entrants: 3000, submissions: 100_000}
	for _, r := range []*round{small, large} {
		r.ctx = b.ctx
		defer r.close()
		fill := fmt.Sprintf(roundSQL, r.entrants, r.submissions, roundProblems) + runsSQL
		if err := r.openWith(fmt.Sprint(b.dir, "/clics", r.entrants), fill); err != nil {
			return err
		}
	}
	if err := large.coldLedger(); err != nil {
		return err
	}
	if err := b.readEndpoints(large); err != nil {
		return err
	}
	if err := b.updateLedgers(large, small); err != nil {
		return err
	}
	if err := b.liveFeeds(large); err != nil {
		return err
	}
	return b.pagesUnderAFlood(large)
}

// coldLedger times the first read in a site that has just started, and weighs what that keeps.
func (r *round) coldLedger() error {
	backend, err := r.newSite()
	if err != nil {
		return err
	}
	defer backend.Close()
	before := heapInUse()
	start := time.Now()
	reader, err := backend.ContestAPI.Open(r.ctx, contestapi.Request{}, "round")
	if err != nil {
		return err
	}
	if err := backend.ContestAPI.WriteMember(r.ctx, reader, "judgements", "1", io.Discard); err != nil {
		return err
	}
	took := time.Since(start)
	printRow(r.label("first read"), ms(took), "", "", fmt.Sprint((heapInUse()-before)>>20, " MB kept"), "")
	return nil
}

func heapInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// openCLICS takes "" for a stranger's token.
func (r *round) openCLICS(ctx context.Context, token, path string) (io.ReadCloser, error) {
	return testenv.Client{Site: r.reader.Site, Token: token}.Stream(ctx, "/clics/contests/round/"+path)
}

func (r *round) readCLICS(ctx context.Context, token, path string) (size int64, err error) {
	body, err := r.openCLICS(ctx, token, path)
	if err != nil {
		return 0, err
	}
	defer body.Close()
	return io.Copy(io.Discard, body)
}

func (r *round) adminsToken() (string, error) {
	backend, err := r.newSite()
	if err != nil {
		return "", err
	}
	defer backend.Close()
	token, err := backend.Accounts.IssueToken(r.ctx, access.Actor{ID: 1}, store.APIToken)
	return token.Secret, err
}

func (b *bench) readEndpoints(r *round) error {
	admin, err := r.adminsToken()
	if err != nil {
		return err
	}
	for _, read := range []struct{ reader, token, path string }{
		{"public", "", "teams"},
		{"public", "", "scoreboard"},
		{"public", "", "awards"},
		{"public", "", "submissions"},
		{"public", "", "submissions?team_id=7"},
		{"public", "", "judgements"},
		{"public", "", "event-feed?stream=false"},
		{"staff", admin, "runs"},
		{"staff", admin, "event-feed?stream=false"},
		{"staff", admin, "package.zip"},
	} {
		var size int64
		times, err := b.medians(schedule{rounds: 3, batch: 1}, func() (err error) {
			size, err = r.readCLICS(b.ctx, read.token, read.path)
			return err
		})
		if err != nil {
			return err
		}
		printRow(read.path, ms(times[0]), "as "+read.reader, "", fmt.Sprintf("%.1f MB", float64(size)/1e6), "")
	}
	return nil
}

// updateLedgers times storing a verdict, and then reading it and the awards.
func (b *bench) updateLedgers(large, small *round) error {
	turns := schedule{rounds: 29, batch: 1}
	var contenders []contender
	for _, r := range []*round{large, small} {
		var jobs []store.Job
		for i := range turns.rounds + 1 {
			job, err := r.pending(1+i*(r.entrants/30), 1)
			if err != nil {
				return err
			}
			jobs = append(jobs, job)
		}
		contenders = append(contenders, func() error {
			job := jobs[0]
			jobs = jobs[1:]
			if err := r.accept(job); err != nil {
				return err
			}
			if _, err := r.readCLICS(b.ctx, "", fmt.Sprint("judgements/", job.SubmissionID)); err != nil {
				return err
			}
			_, err := r.readCLICS(b.ctx, "", "awards")
			return err
		})
	}
	return b.atMost(2, large.label("one verdict"), "with 30", turns, contenders[0], contenders[1])
}

// liveFeeds times a verdict from before it is stored until the last of some open feeds has it.
func (b *bench) liveFeeds(r *round) error {
	const feedCount = 20
	ctx, stop := context.WithTimeout(b.ctx, 5*time.Minute)
	defer stop()
	var feeds []*bufio.Scanner
	for range feedCount {
		body, err := r.openCLICS(ctx, "", "event-feed")
		if err != nil {
			return err
		}
		defer body.Close()
		feed := bufio.NewScanner(body)
		if err := readUntil(feed, fmt.Sprint(`"id":"first-to-solve-p`, roundProblems)); err != nil {
			return err
		}
		feeds = append(feeds, feed)
	}
	var slowest time.Duration
	for i := range 15 {
		job, err := r.pending(2+i, 2)
		if err != nil {
			return err
		}
		time.Sleep(time.Duration(i) * 17 * time.Millisecond) // out of step with the site's own polling
		start := time.Now()
		if err := r.accept(job); err != nil {
			return err
		}
		for _, feed := range feeds {
			if err := readUntil(feed, fmt.Sprintf(`"submission_id":"%d"`, job.SubmissionID)); err != nil {
				return err
			}
		}
		slowest = max(slowest, time.Since(start))
	}
	printRow(fmt.Sprint("a verdict to ", feedCount, " open feeds"), ms(slowest), "the slowest of 15", "", "",
		judged(slowest <= time.Second, "at most 1 s"))
	return nil
}

func readUntil(feed *bufio.Scanner, text string) error {
	for feed.Scan() {
		if strings.Contains(feed.Text(), text) {
			return nil
		}
	}
	return fmt.Errorf("the feed ended before %s: %w", text, cmp.Or(feed.Err(), io.EOF))
}

// pagesUnderAFlood times a page of the scoreboard while strangers ask for the whole feed as fast as they can.
func (b *bench) pagesUnderAFlood(r *round) error {
	const strangers = 100
	page := func() error {
		_, err := r.read("limit=30")
		return err
	}
	turns := schedule{rounds: 41, batch: 10, idle: 20 * time.Millisecond}
	quiet, err := b.medians(turns, page)
	if err != nil {
		return err
	}
	before := heapInUse()
	ctx, stop := context.WithCancel(b.ctx)
	var flood sync.WaitGroup
	defer flood.Wait()
	defer stop()
	for range strangers {
		flood.Go(func() {
			for ctx.Err() == nil {
				_, _ = r.readCLICS(ctx, "", "event-feed?stream=false") // most are refused
			}
		})
	}
	flooded, err := b.medians(turns, page)
	if err != nil {
		return err
	}
	printTimes(5, fmt.Sprint("board page, ", strangers, " strangers on the feed"), "with none", flooded[0], quiet[0])
	printRow("their memory", fmt.Sprint((heapInUse()-before)>>20, " MB"), "", "", "", "")
	return nil
}
