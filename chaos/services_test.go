package chaos

import (
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"quarry/internal/testenv"
)

func (r *run) upsetRedis(t *testing.T) {
	r.emptyRedis(t)

	r.doWithoutRedis(t, func() { r.redis.Stop(syscall.SIGKILL) }, func() { r.start(t, r.redis) })
	r.count("Redis stopped")
	r.doWithoutRedis(t, func() { r.redis.signal(t, syscall.SIGSTOP) }, func() { r.redis.signal(t, syscall.SIGCONT) })
	r.count("Redis hung")
}

// emptyRedis strikes in an instant when it holds a ticket, waiting or in a worker's hands.
func (r *run) emptyRedis(t *testing.T) {
	client := redis.NewClient(testenv.Must(redis.ParseURL(r.redisURL))(t))
	defer client.Close()
	const script = `if #redis.call('KEYS', 'asynq:*:t:*') == 0 then return 0 end redis.call('FLUSHALL') return 1`
	testenv.Eventually(t, "a ticket in Redis", func() bool { return testenv.Must(client.Eval(t.Context(), script, nil).Bool())(t) })
	r.count("Redis emptied")
}

// redisTimeout is how long a site waits for one call to Redis.
const redisTimeout = 250 * time.Millisecond

// doWithoutRedis uses a site that no other fault touches, and gives it no second try.
func (r *run) doWithoutRedis(t *testing.T, takeAway, bringBack func()) {
	site := r.sites[1]
	takeAway()
	over := time.After(r.outage)
	var ids []int64
	var waits []time.Duration
	for range 6 {
		e, sent := r.probe("redis", quick), time.Now()
		ids = append(ids, r.record(e, testenv.Must(e.post(site.url))(t)))
		waits = append(waits, time.Since(sent))
	}
	if slices.Min(waits) >= redisTimeout {
		t.Errorf("every submission waited for Redis: they took %v", waits)
	}
	for _, page := range []string{"/", "/problems", "/problems/" + problems[0], "/leaderboard", "/contests/" + contests[0] + "/leaderboard"} {
		testenv.Check(t, fetchPage(site.url+page))
	}
	testenv.Must(testenv.Client{Site: site.url}.SignIn(r.probers["redis"].name, testenv.Password))(t)
	r.awaitVerdict(t, ids[0])
	<-over
	back := site.prints("Redis answers again") // which only a site that has missed it says
	bringBack()
	testenv.Eventually(t, "the site to use Redis again", back)
}

// crashPostgres strikes while a worker is reading a test from it.
func (r *run) crashPostgres(t *testing.T) {
	release := r.trap(t, `LOCK blob_chunks`, func() {
		for _, w := range r.workers {
			emptyCache(t, w)
		}
	})
	const upSince = `SELECT pg_postmaster_start_time()`
	before, retried := ask[time.Time](t, r.cluster, upSince), r.retried.Load()
	// It is started again whenever it stops, but refuses a data folder that others can write.
	data, postmaster := r.dir+"/data/postgres", r.services.Postgres.PID()
	testenv.Check(t, os.Chmod(data, 0o777))
	testenv.Check(t, syscall.Kill(postmaster, syscall.SIGSTOP)) // so that it starts no more children
	for _, pid := range append(children(postmaster), postmaster) {
		_ = syscall.Kill(pid, syscall.SIGKILL) // a child may have just exited
	}
	over := time.After(r.outage)
	release()
	testenv.Eventually(t, "a submission to be turned away", func() bool { return r.retried.Load() > retried })
	<-over
	testenv.Check(t, os.Chmod(data, 0o700))
	r.db.Reset()
	testenv.Eventually(t, "Postgres to recover", func() bool {
		var after time.Time
		return r.db.QueryRow(t.Context(), upSince).Scan(&after) == nil && after.After(before)
	})
	r.count("Postgres crashed")
	for _, w := range r.workers {
		r.awaitClaim(t, w)
	}
}
