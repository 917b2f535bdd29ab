package api_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/testenv"
)

// The command line overrides these, as in: go test ./internal/web/api -run Naive -rapid.checks 1000 -rapid.seed 0
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "48", "rapid.steps": "20", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// round plays a random history on a site, and keeps its own record of it.
type round struct {
	*site
	history
	random   *rapid.T
	slug     string
	previews []int64
	draws    uint64
}

// draw is even over 0 to n-1, where rapid's own ranges favour their ends.
func (r *round) draw(label string, n int) int {
	r.draws++
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(r.random, label), r.draws)).IntN(n)
}

func (r *round) time(halfMinutes int) time.Time { return r.minute(float64(halfMinutes) / 2) }

// drawTimes keeps them few and close, so that ties and submissions on a boundary are common.
func (r *round) drawTimes() object {
	freeze := []int{0, 6, 8, 10}[r.draw("freeze", 4)]
	r.history.start, r.history.end, r.unfrozen, r.freeze = r.draw("start", 3), 11+r.draw("end", 3), r.unfrozen && freeze == r.freeze, freeze
	times := object{"starts_at": r.time(r.history.start), "ends_at": r.time(r.history.end), "freeze_at": nil}
	if freeze != 0 {
		times["freeze_at"] = r.time(freeze)
	}
	return times
}

func (r *round) drawReport() result.Report {
	switch n := r.draw("verdict", 8); {
	case n < 2:
		return []result.Report{broken, failed}[n]
	case r.format == "ioi" || r.format == "oi":
		return scored([]string{"0", "0.1", "30"}[r.draw("first group", 3)], []string{"0", "57.9", "70"}[r.draw("second group", 3)])
	case n < 3 || n < 5 && r.format == "icpc":
		return wrong
	}
	return stars([]int{2, 2, 2, 2, 1, 3}[r.draw("stars", 6)]) // mostly alike, so that time has to break ties
}

func (r *round) somebody() (*person, user) {
	p := r.people[r.draw("who", len(r.people))]
	return p, p.members[r.draw("member", len(p.members))]
}

func (r *round) send() {
	p, member := r.somebody()
	s := &sent{by: p, problem: r.draw("problem", len(r.weights)), at: r.draw("at", 15), upsolve: r.draw("upsolve", 8) == 0}
	if s.upsolve {
		s.at = 14
	}
	s.id = r.store(member, r.slug, string(rune('a'+s.problem)), r.time(s.at), s.upsolve)
	r.sent = append(r.sent, s)
}

// startWindow is for a second time too, which must change nothing.
func (r *round) startWindow() {
	p, member := r.somebody()
	at := r.draw("own start", 8)
	c, err := r.Store.Contest(r.ctx, member.id, r.slug)
	check(r.random, err)
	check(r.random, r.Store.StartWindow(r.ctx, c.Own.ID, r.time(at)))
	if p.started == nil {
		p.started = &at
	}
}

func (r *round) giveExtraTime(p *person, minutes int) {
	p.extra = minutes
	r.admin.do("PUT /contests/"+r.slug+"/entries/"+p.members[0].name, object{"extra_minutes": minutes})
}

// runVirtually compares a virtual run's board at several of its moments, in any order, while other things change.
func (r *round) runVirtually(t *testing.T, runner user) {
	for _, p := range r.people {
		r.giveExtraTime(p, min(p.extra, 1))
	}
	runner.t = r.random
	runner.do("POST /contests/"+r.slug+"/entries", object{"virtual": true})
	p := &person{name: runner.name, members: []user{runner}, official: true, virtual: true}
	c, err := r.Store.Contest(r.ctx, runner.id, r.slug)
	check(r.random, err)
	for range 4 {
		s := &sent{by: p, problem: r.draw("problem", len(r.weights))}
		_, length := r.span(p)
		s.at = r.draw("at", length)
		s.id = r.store(runner, r.slug, string(rune('a'+s.problem)), c.Virtual.OwnStart.Add(time.Duration(s.at)*30*time.Second), true)
		r.sent = append(r.sent, s)
	}
	for range 3 {
		r.finishSome(2)
		r.compare(r.Client.Site) // which has no trace of the run
		_, length := r.span(p)
		r.elapsed = 1 + r.draw("elapsed", length+1)
		// The run is put just inside that half minute, which leaves the request nearly all of it.
		r.Query(t, fmt.Sprintf(`
			WITH run AS (SELECT id, now() - own_start - interval '%d seconds' AS shift FROM participants WHERE id = %d),
			sent AS (UPDATE submissions SET created_at = created_at + shift FROM run WHERE participant_id = run.id)
			UPDATE participants pt SET own_start = own_start + shift, own_end = own_end + shift FROM run WHERE pt.id = run.id`,
			(r.elapsed-1)*30, c.Virtual.ID))
		if r.elapsed > length {
			r.elapsed = math.MaxInt
		}
		r.people = append(r.people, p)
		runner.get("/contests/"+r.slug+"/leaderboard?virtual=true").has(r.columns(), r.board(true))
		r.people, r.elapsed = r.people[:len(r.people)-1], 0
		r.send()
	}
}

// finishSome ends up to n jobs, in any order.
func (r *round) finishSome(n int) {
	for r.claimAll(); n > 0 && len(r.held) > 0; n-- {
		i := r.draw("job", len(r.held))
		job, report := r.held[i], r.drawReport()
		// A job of a rejudge that was dropped is no longer the worker's.
		if err := r.finish(i, report); !errors.Is(err, store.ErrLeaseLost) || job.RejudgeID == 0 || r.applied[job.RejudgeID] {
			check(r.random, err)
		}
		s := r.sent[slices.IndexFunc(r.sent, func(s *sent) bool { return s.id == strconv.FormatInt(job.SubmissionID, 10) })]
		s.results = append(s.results, got{job.JobID, job.RejudgeID, report})
	}
}

func (r *round) rejudge(path string, preview bool) {
	id, err := strconv.ParseInt(r.admin.do("POST "+path+"/rejudge", object{"preview": preview}).pick("id"), 10, 64)
	check(r.random, err)
	if r.applied[id] = !preview; preview {
		r.previews = append(r.previews, id)
	}
}

func (r *round) step() {
	switch n := r.draw("action", 24); {
	case n >= 22:
		p, _ := r.somebody()
		r.giveExtraTime(p, []int{0, 1, 1, longExtraTime}[r.draw("extra", 4)])
	case n >= 20:
		r.startWindow()
	case n < 6 || len(r.sent) == 0:
		r.send()
	case n < 12:
		r.finishSome(1 + r.draw("jobs", 4))
	case n < 13:
		r.rejudge("/contests/"+r.slug, r.draw("preview", 2) == 1)
	case n < 15:
		r.rejudge("/submissions/"+r.sent[r.draw("submission", len(r.sent))].id, r.draw("preview", 2) == 1)
	case n < 17 && len(r.previews) > 0:
		i := r.draw("rejudge", len(r.previews))
		verb := []string{"apply", "apply", "drop"}[r.draw("decision", 3)]
		r.admin.do(fmt.Sprint("POST /rejudges/", r.previews[i], "/", verb), nil)
		r.applied[r.previews[i]] = verb == "apply"
		r.previews = slices.Delete(r.previews, i, i+1)
	case n < 18:
		p, member := r.somebody()
		p.official, p.disqualified = r.draw("official", 3) > 0, !p.disqualified && r.draw("disqualified", 2) == 1
		r.admin.do("PUT /contests/"+r.slug+"/entries/"+member.name, object{"official": p.official, "disqualified": p.disqualified})
	case n < 19 || r.draw("unfreeze", 2) == 0:
		r.admin.do("PATCH /contests/"+r.slug, r.drawTimes())
	default:
		r.admin.do("POST /contests/"+r.slug+"/unfreeze", nil)
		r.unfrozen = true
	}
}

// compare returns what the public is served.
func (r *round) compare(site string) string {
	admin, stranger, path := r.admin, r.stranger, "/contests/"+r.slug+"/leaderboard"
	admin.Site, stranger.Site = site, site
	admin.get(path).has(r.columns(), r.board(false))
	return string(stranger.get(path).has(r.columns(), r.board(true)).Body)
}

func TestTheServedBoardEqualsANaiveOne(t *testing.T) {
	s := newSite(t, "a", "b")
	users := []user{s.entrant("ann"), s.entrant("bob"), s.entrant("cy"), s.entrant("dee"), s.entrant("eve")}
	runner := s.entrant("vic")
	for _, slug := range []string{"a", "b"} {
		s.admin.do("POST /problems/"+slug+"/versions/1/publish", nil)
	}
	_, second := s.StartSite(t)
	rounds := 0
	rapid.Check(t, func(random *rapid.T) {
		rounds++
		s.Query(t, `DELETE FROM jobs`)
		s.t, s.admin.t, s.stranger.t, s.held = random, random, random, nil
		r := &round{site: s, random: random, slug: fmt.Sprint("r", rounds)}
		r.history = history{
			format: []string{"icpc", "hunt", "ioi", "oi"}[r.draw("format", 4)], base: r.draw("base", 2), qualify: r.draw("qualify", 4),
			weights: []int{1, 1 + r.draw("weight", 2)}, applied: map[int64]bool{},
			penalty: []int{0, 1, 20}[r.draw("penalty", 3)], window: []int{0, 0, 3, 7}[r.draw("window", 4)],
		}
		settings := r.drawTimes()
		settings["base"], settings["qualify"] = r.base, r.qualify
		settings["penalty_minutes"], settings["window_minutes"] = r.penalty, r.window
		settings["sectors"] = []object{{"problems": []object{{"slug": "a", "weight": r.weights[0]}, {"slug": "b", "weight": r.weights[1]}}}}
		s.contest(r.slug, r.format, settings)
		for _, u := range users[:3] {
			check(random, s.Store.SetParticipant(s.ctx, testenv.Must(s.Store.Contest(s.ctx, 0, r.slug))(t).ID, u.id, store.ParticipantChange{}))
			r.people = append(r.people, &person{name: u.name, members: []user{u}, official: true})
		}
		s.admin.do("POST /contests/"+r.slug+"/teams", teamOf("duo", "dee eve"))
		r.people = append(r.people, &person{name: "duo", members: users[3:], official: true})
		for range 6 {
			r.startWindow()
		}
		if r.draw("still running", 3) == 0 {
			r.giveExtraTime(r.people[0], longExtraTime)
		}
		for range 10 {
			r.send()
		}
		r.finishSome(6)
		random.Repeat(map[string]func(*rapid.T){"step": func(*rapid.T) {
			// A board that is not read for a while has several changes to take in at once.
			if r.step(); r.draw("read", 3) > 0 {
				r.compare(s.Client.Site)
			}
		}})

		for r.claimAll(); len(r.held) > 0; r.claimAll() {
			r.finishSome(len(r.held))
		}
		served := r.compare(s.Client.Site)
		for _, sent := range r.sent {
			if r.frozen() && !r.sealed() && sent.at >= r.freeze {
				r.rejudge("/submissions/"+sent.id, false)
			}
		}
		r.finishSome(len(r.sent))
		if now := r.compare(s.Client.Site); now != served {
			random.Fatalf("other frozen verdicts turned\n%s into\n%s", served, now)
		}
		check(random, testenv.EmptyRedis(s.ctx, s.Worker.RedisURL))
		if warm, cold := r.compare(s.Client.Site), r.compare(second.Site); warm != served || cold != served {
			random.Fatalf("with Redis emptied,\n%s became\n%s and in a new process\n%s", served, warm, cold)
		}
		r.runVirtually(t, runner)
	})
}
