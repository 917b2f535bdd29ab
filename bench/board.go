package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"quarry/internal/app"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// boards times a large round beside a small one, through HTTP. The site, Postgres and the client
// share all the cores.
func (b *bench) boards() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	rounds := []*round{{entrants: 30, submissions: 1000}, {entrants: 3000, submissions: 100_000}, {entrants: 30_000, submissions: 1_000_000}}
	for _, r := range rounds {
		r.ctx = b.ctx
		defer r.close()
		if err := r.open(fmt.Sprint(b.dir, "/round", r.entrants)); err != nil {
			return err
		}
	}
	for _, r := range rounds[1:] {
		if err := errors.Join(b.readBoard(r, rounds[0]), b.takeVerdicts(r, rounds[0]), b.liveBoard(r), b.withoutRedis(r)); err != nil {
			return err
		}
	}
	return errors.Join(b.coldBoards(rounds[1], rounds[2]), b.lists(rounds[2], rounds[0]))
}

func (r *round) label(measure string) string {
	return fmt.Sprintf("%s, %d entrants", measure, r.entrants)
}

// readBoard asks both rounds for as many rows as the small one has, from the middle of the large one.
func (b *bench) readBoard(large, small *round) error {
	page := func(r *round, rows int) contender {
		query := fmt.Sprintf("/contests/round/leaderboard?limit=%d&cursor=%d", rows, (r.entrants-rows)/2)
		return func() error {
			reply, err := r.reader.Do("GET", query, nil)
			if got := bytes.Count(reply.Body, []byte(`"rank"`)); err == nil && got != rows+1 { // with the reader's own
				err = fmt.Errorf("got %d rows: %.200s", got, reply.Body)
			}
			return err
		}
	}
	turns := schedule{rounds: 41, batch: 20}
	return errors.Join(
		b.atMost(2, large.label("board page"), "with 30", turns, page(large, small.entrants), page(small, small.entrants)),
		b.atMost(2, large.label("own rank"), "with 30", turns, page(large, 1), page(small, 1)))
}

// takeVerdicts times storing an accepted verdict and then reading a board that has it. Each is for
// another entrant or problem.
func (b *bench) takeVerdicts(large, small *round) error {
	turns := schedule{rounds: 59, batch: 1}
	var contenders []contender
	for _, r := range []*round{large, small} {
		var jobs []store.Job
		for i := range turns.rounds + 1 {
			job, err := r.pending(1+i%30*(r.entrants/30), 1+i/30)
			if jobs = append(jobs, job); err != nil {
				return err
			}
		}
		contenders = append(contenders, func() error {
			err := r.accept(jobs[0])
			if jobs = jobs[1:]; err == nil {
				_, err = r.read("limit=1")
			}
			return err
		})
	}
	return b.atMost(2, large.label("one verdict"), "with 30", turns, contenders[0], contenders[1])
}

// liveBoard times a verdict from before it is stored until a watcher has been told and has read it.
func (b *bench) liveBoard(r *round) error {
	ctx, stop := context.WithTimeout(b.ctx, time.Minute)
	defer stop()
	events, err := r.reader.Watch(ctx, "round")
	if err != nil {
		return err
	}
	await := func(pending int) error {
		for range events {
			if got, err := r.read("limit=30"); err != nil || got.Own.Problems[roundProblems-1].Pending == pending {
				return err
			}
		}
		return errors.New("no event told of the change")
	}
	var times []time.Duration
	for i := range 15 {
		job, err := r.pending(r.entrants/2, roundProblems)
		if err := errors.Join(err, await(1)); err != nil {
			return err
		}
		time.Sleep(time.Duration(i) * 17 * time.Millisecond) // out of step with the site's own polling
		start := time.Now()
		if err := errors.Join(r.accept(job), await(0)); err != nil {
			return err
		}
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	slowest := times[len(times)-1]
	printRow(r.label("to an open board"), ms(times[len(times)/2]), "the slowest of 15", ms(slowest), "", judged(slowest <= time.Second, "at most 1 s"))
	return nil
}

// cold reads a page on a site that has just started, and says how long that took.
func (r *round) cold() (time.Duration, error) {
	a, err := r.newApp()
	if err != nil {
		return 0, err
	}
	defer a.Close()
	start := time.Now()
	c, err := a.Contest(r.ctx, app.Caller{}, "round")
	if err != nil {
		return 0, err
	}
	page, err := a.Board(r.ctx, app.Caller{}, c, app.BoardRequest{})
	if err == nil && page.Total != r.entrants {
		err = fmt.Errorf("the board has %d of %d entrants", page.Total, r.entrants)
	}
	return time.Since(start), err
}

// withoutRedis holds the whole board, as it stands after the verdicts above, against a new site's.
func (b *bench) withoutRedis(r *round) error {
	const export = "/contests/round/leaderboard.csv"
	before, err := r.reader.Do("GET", export, nil)
	if err := errors.Join(err, testenv.EmptyRedis(b.ctx, r.services.Site.RedisURL)); err != nil {
		return err
	}
	a, err := r.newApp()
	if err != nil {
		return err
	}
	defer a.Close()
	var after bytes.Buffer
	download, err := a.ExportBoard(b.ctx, app.Caller{}, "round", "csv", false)
	if err == nil {
		err = download.Write(&after)
	}
	if err != nil {
		return err
	}
	same := bytes.Equal(before.Body, after.Bytes())
	printRow(r.label("Redis emptied"), "", "before, in another site", "", map[bool]string{true: "the same", false: "differs"}[same], judged(same, "the same"))
	return nil
}

func (b *bench) coldBoards(small, large *round) error {
	var samples [2][]time.Duration
	for range 5 {
		for i, r := range []*round{small, large} {
			took, err := r.cold()
			if samples[i] = append(samples[i], took); err != nil {
				return err
			}
		}
	}
	theirs, ours := slices.Sorted(slices.Values(samples[0]))[2], slices.Sorted(slices.Values(samples[1]))[2]
	nLogN := func(r *round) float64 { return float64(r.submissions) * math.Log(float64(r.submissions)) }
	ratio, allowed := float64(ours)/float64(theirs), nLogN(large)/nLogN(small)
	printRow(large.label("cold rebuild"), ms(ours), fmt.Sprint("with ", small.entrants), ms(theirs), fmt.Sprintf("%.2fx", ratio),
		judged(ratio <= allowed, "at most %.0fx, n log n", allowed))
	return nil
}
