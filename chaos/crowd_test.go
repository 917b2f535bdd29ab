package chaos

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"quarry/internal/testenv"
)

const (
	players = 12
	// thinkTime keeps a player within the rate limit.
	thinkTime = 1200 * time.Millisecond
	// ahead is how many unjudged submissions a player may have. It is more than are admitted at a
	// time, and bounds the backlog on a slow host.
	ahead      = 3
	retryDelay = 100 * time.Millisecond
)

// user can call any of the sites.
type user struct{ name, token string }

func (u user) at(site string) testenv.Client { return testenv.Client{Site: site, Token: u.token} }

// entry is a submission as its author knows it.
type entry struct {
	program
	user             user
	problem, contest string
	key              string
	id               int64 // once it is acknowledged
}

// crowd is the users, and their own record of what the sites have acknowledged.
type crowd struct {
	urls          []string
	admin         user
	players       []user
	probers       map[string]user // submit for the faults, and are in no contest
	contestsStart time.Time

	retried, repeated atomic.Int64
	mu                sync.Mutex
	ledger            []entry
}

func gather(t *testing.T, c *cluster) *crowd {
	site := testenv.Client{Site: c.sites[0].url}
	admin := testenv.Must(site.SignIn("admin", testenv.Password))(t)
	cr := &crowd{admin: user{"admin", admin.Token}, probers: map[string]user{}, contestsStart: setProblems(t, c, admin)}
	for _, s := range c.sites {
		cr.urls = append(cr.urls, s.url)
	}
	register := func(name string) user { return user{name, testenv.Must(site.As(name))(t).Token} }
	for i := range players {
		u := register(fmt.Sprintf("player%02d", i))
		for _, contest := range contests {
			testenv.Check(t, admin.Call(http.MethodPut, "/contests/"+contest+"/entries/"+u.name, struct{}{}, http.StatusNoContent, nil))
		}
		cr.players = append(cr.players, u)
	}
	for _, name := range []string{"site", "redis", "worker"} {
		cr.probers[name] = register(name + "-prober")
	}
	return cr
}

// probe is a practice submission by one of the probers.
func (c *crowd) probe(prober string, p program) entry {
	return entry{program: p, user: c.probers[prober], problem: problems[0], key: rand.Text()}
}

// errRefused is an answer that no fault excuses.
var errRefused = errors.New("refused")

// post tries once, and returns the ID that the site acknowledges.
func (e entry) post(site string) (int64, error) {
	body, _ := json.Marshal(map[string]string{"problem": e.problem, "contest": e.contest, "language": e.language, "source": e.source}) // strings always encode
	reply, err := e.user.at(site).Do(http.MethodPost, "/submissions", body, "Idempotency-Key", e.key)
	switch {
	case err != nil:
		return 0, err
	case reply.Status >= http.StatusInternalServerError:
		return 0, fmt.Errorf("got status %d: %s", reply.Status, reply.Body)
	case reply.Status != http.StatusAccepted:
		return 0, fmt.Errorf("%w with status %d: %s", errRefused, reply.Status, reply.Body)
	}
	var receipt testenv.Submission
	if err := json.Unmarshal(reply.Body, &receipt); err != nil {
		return 0, err
	}
	return strconv.ParseInt(receipt.ID, 10, 64)
}

func (c *crowd) anySite() string { return c.urls[mathrand.N(len(c.urls))] }

// insist posts under one key, to one site after another, until one acknowledges it.
func (c *crowd) insist(ctx context.Context, e entry) (int64, error) {
	for {
		id, err := e.post(c.anySite())
		if err == nil || errors.Is(err, errRefused) || !pause(ctx, retryDelay) {
			return id, err
		}
		c.retried.Add(1)
	}
}

func (c *crowd) record(e entry, id int64) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.id = id
	c.ledger = append(c.ledger, e)
	return id
}

func (c *crowd) submit(t *testing.T, e entry) int64 {
	t.Helper()
	return c.record(e, testenv.Must(c.insist(t.Context(), e))(t))
}

func (c *crowd) acknowledged() []entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.ledger)
}

// stream has every player play until the function is called and there are enough submissions.
func (c *crowd) stream(t *testing.T) (stop func(atLeast int)) {
	playing, enough := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	for i := range c.players {
		wg.Go(func() {
			defer enough()
			if err := c.play(t.Context(), playing, i); err != nil && t.Context().Err() == nil {
				t.Errorf("%s: %v", c.players[i].name, err)
			}
		})
	}
	t.Cleanup(wg.Wait)
	return func(atLeast int) {
		for len(c.acknowledged()) < atLeast && playing.Err() == nil {
			before := len(c.acknowledged())
			testenv.Eventually(t, "another submission", func() bool { return len(c.acknowledged()) > before || playing.Err() != nil })
		}
		enough()
		wg.Wait()
	}
}

// play begins no submission after playing ends, but sees the last one through unless ctx ends too.
func (c *crowd) play(ctx, playing context.Context, player int) error {
	u, dice := c.players[player], mathrand.New(mathrand.NewPCG(uint64(player), 0))
	var sent []int64
	for wait := thinkTime * time.Duration(player) / players; pause(playing, wait); wait = thinkTime {
		problem := dice.IntN(len(problems))
		e := entry{user: u, problem: problems[problem], contest: append([]string{""}, contests...)[dice.IntN(1+len(contests))], key: rand.Text()}
		// Some never solve a problem, so that the boards differ by more than times.
		if e.program = wrong[dice.IntN(len(wrong))]; dice.IntN(2) == 0 && player%4 != problem {
			e.program = right[dice.IntN(len(right))]
		}
		id, err := c.insist(ctx, e)
		if err != nil {
			return err
		}
		sent = append(sent, c.record(e, id))
		if dice.IntN(8) == 0 { // as if the answer had been lost
			if again, err := c.insist(ctx, e); err != nil || again != id {
				return errors.Join(err, fmt.Errorf("repeating submission %d gave %d", id, again))
			}
			c.repeated.Add(1)
		}
		// Reading makes each site keep its boards up step by step. A fault may well break the request.
		_, _ = u.at(c.anySite()).Do(http.MethodGet, boardPath(e.contest), nil)
		for len(sent) >= ahead && !c.isDone(u, sent[len(sent)-ahead]) && pause(playing, 3*retryDelay) {
			continue
		}
	}
	return nil
}

func (c *crowd) isDone(u user, id int64) bool {
	var s testenv.Submission
	return u.at(c.anySite()).Call(http.MethodGet, fmt.Sprint("/submissions/", id), nil, http.StatusOK, &s) == nil && s.Status == "done"
}

func (c *crowd) awaitVerdict(t *testing.T, id int64) {
	t.Helper()
	testenv.Eventually(t, fmt.Sprint("the verdict of submission ", id), func() bool { return c.isDone(c.admin, id) })
}

// pause reports whether d passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
