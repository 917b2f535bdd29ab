package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// placesInterval is how often one process reads the queue, however many are waiting in it.
const placesInterval = 500 * time.Millisecond

// Step is how far a submission or a trial has come.
type Step struct {
	Status store.Status
	Place  int // in the queue, from 1
	Stage  queue.Stage
	Done   int
	Total  int // tests, or 0 where the reader may not know how far it has come
	// Ended says why the follower gets no more steps, though it is not done.
	Ended *refusal.Error
}

// In words it in a locale.
func (s Step) In(locale i18n.Locale) string {
	switch {
	case s.Place > 0:
		return locale.Say("status.place", "N", s.Place)
	case s.Total > 0:
		return locale.Say("status.tests", "Done", s.Done, "Total", s.Total)
	case s.Stage == queue.Compiling:
		return locale.Say("status.compiling")
	default:
		return locale.Say("status." + string(s.Status))
	}
}

// isNewsAfter reports whether a step is worth sending to someone who has had another.
func (s Step) isNewsAfter(last Step) bool {
	if s == last || s == (Step{Status: last.Status}) {
		return false
	}
	// Every verdict moves the whole queue up, which is little news far back in it.
	moved := max(last.Place-s.Place, s.Place-last.Place)
	return moved >= s.Place/20
}

// follower is someone who waits for a submission or a trial.
type follower struct {
	steps      chan Step // holds only the newest
	last       Step
	seesCounts bool // of tests, since where a program stopped would tell which test it failed
	// onlyCompiling ends it when the tests begin, since how long they take would hint at the verdict.
	onlyCompiling bool
}

// isLast reports whether a step is the last that the follower is to know of.
func (f *follower) isLast(step Step) bool {
	return step.Status == store.Done || (f.onlyCompiling && step.Stage == queue.Testing)
}

func (f *follower) send(step Step) {
	if f.isLast(step) {
		step = Step{Status: store.Done}
	}
	if !f.seesCounts {
		step.Done = 0
		step.Total = 0
	}
	if !step.isNewsAfter(f.last) {
		return
	}
	f.put(step)
}

// put takes the place of a step that has not been read.
func (f *follower) put(step Step) {
	select {
	case <-f.steps:
	default:
	}
	f.last = step
	f.steps <- step
}

// Progress tells followers how far judging has come. It hears of tests from workers, through Redis. Places
// and results it also reads from Postgres, so with Redis away followers miss only the ticking of tests.
// It is safe for concurrent use.
type Progress struct {
	store       *store.Store
	streams     *Streams
	guard       *Guard
	submissions *submissions.Service
	alive       context.Context // ends when the site stops
	running     sync.WaitGroup

	mu        sync.Mutex
	followers map[store.Subject]map[*follower]bool
}

// StartProgress makes one, which works until ctx ends.
func StartProgress(
	ctx context.Context, s *store.Store, q *queue.Queue, streams *Streams, guard *Guard, sent *submissions.Service,
) *Progress {
	p := &Progress{
		store:       s,
		streams:     streams,
		guard:       guard,
		submissions: sent,
		alive:       ctx,
		followers:   map[store.Subject]map[*follower]bool{},
	}
	p.running.Go(func() { q.HearProgress(ctx, p.hear) })
	p.running.Go(func() { p.pollUntilDone(ctx) })
	return p
}

// Wait returns once it has stopped.
func (p *Progress) Wait() { p.running.Wait() }

// FollowSubmission sends where a submission stands now, and each step until it is done. So following
// it again, through any process, catches up.
func (p *Progress) FollowSubmission(
	ctx context.Context, actor access.Actor, s submissions.Submission,
) (<-chan Step, error) {
	f := &follower{last: Step{Status: s.Status}, seesCounts: s.Disclosure.ShowsSecretTests()}
	f.onlyCompiling = s.Disclosure == access.Compilation
	claim := Claim{Actor: actor}
	// Its author can lose nothing but what a role has added.
	if s.Facts.UserID != actor.ID || s.Disclosure == access.Everything {
		claim.Holds = func(ctx context.Context) (bool, error) { return p.isStillDisclosed(ctx, actor, s) }
	}
	return p.follow(ctx, claim, store.Subject{SubmissionID: s.ID}, f)
}

func (p *Progress) isStillDisclosed(ctx context.Context, actor access.Actor, s submissions.Submission) (bool, error) {
	now, err := p.submissions.Get(ctx, actor, s.ID)
	if refusal.Is(err, refusal.KindNotFound) {
		return false, nil
	}
	return now.Disclosure >= s.Disclosure, err
}

// FollowTrial is FollowSubmission for a trial that the actor may read.
func (p *Progress) FollowTrial(ctx context.Context, actor access.Actor, trial store.Trial) (<-chan Step, error) {
	f := &follower{last: Step{Status: trial.Status}, seesCounts: true}
	return p.follow(ctx, Claim{Actor: actor}, store.Subject{TrialID: trial.ID}, f)
}

func (p *Progress) follow(ctx context.Context, claim Claim, subject store.Subject, f *follower) (<-chan Step, error) {
	f.steps = make(chan Step, 1)
	f.steps <- f.last
	if f.last.Status == store.Done {
		close(f.steps)
		return f.steps, nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// Once the site is stopping, nobody would ever close the channel.
	if p.alive.Err() != nil {
		return nil, errTooManyStreams
	}
	if err := p.streams.open(ctx, claim.Actor); err != nil {
		return nil, err
	}
	if p.followers[subject] == nil {
		p.followers[subject] = map[*follower]bool{}
	}
	p.followers[subject][f] = true
	held := p.guard.Hold(ctx, claim)
	context.AfterFunc(held, func() { p.unfollow(subject, f, context.Cause(held)) })
	return f.steps, nil
}

func (p *Progress) unfollow(subject store.Subject, f *follower, cause error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.followers[subject][f] {
		if refused, ok := errors.AsType[*refusal.Error](cause); ok {
			f.put(Step{Ended: refused})
		}
		close(f.steps)
		delete(p.followers[subject], f)
	}
	if len(p.followers[subject]) == 0 {
		delete(p.followers, subject)
	}
}

// endFollowing closes the channels of all of a subject's followers.
func (p *Progress) endFollowing(subject store.Subject) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for f := range p.followers[subject] {
		close(f.steps)
	}
	delete(p.followers, subject)
}

func (p *Progress) notifyFollowers(subject store.Subject, step Step) {
	var finished []*follower
	p.mu.Lock()
	for f := range p.followers[subject] {
		f.send(step)
		if f.isLast(step) {
			finished = append(finished, f)
		}
	}
	p.mu.Unlock()
	for _, f := range finished {
		p.unfollow(subject, f, nil)
	}
}

// hear takes a worker's news.
func (p *Progress) hear(subject store.Subject, news queue.Progress) {
	if news.Stage == queue.Finished {
		p.notifyFollowers(subject, Step{Status: store.Done})
		return
	}
	p.notifyFollowers(subject, Step{Status: store.Judging, Stage: news.Stage, Done: news.Done, Total: news.Total})
}

func (p *Progress) followed() []store.Subject {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Keys(p.followers))
}

func (p *Progress) pollUntilDone(ctx context.Context) {
	ticker := time.NewTicker(placesInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = p.poll(ctx) // after a failure, the next poll catches up
		case <-ctx.Done():
			for _, subject := range p.followed() {
				p.endFollowing(subject)
			}
			return
		}
	}
}

func (p *Progress) poll(ctx context.Context) error {
	subjects := p.followed()
	if len(subjects) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 10*placesInterval)
	defer cancel()
	places, err := p.store.Places(ctx)
	if err != nil {
		return err
	}
	for _, subject := range subjects {
		if place, hasJob := places[subject]; hasJob {
			p.notifyFollowers(subject, stepAt(place))
			continue
		}
		done, err := p.store.IsDone(ctx, subject)
		if err != nil {
			return err
		}
		if done {
			p.notifyFollowers(subject, Step{Status: store.Done})
		}
	}
	return nil
}

// stepAt takes a place in the queue, or 0 for a job that is running.
func stepAt(place int) Step {
	if place == 0 {
		return Step{Status: store.Judging}
	}
	return Step{Status: store.Queued, Place: place}
}
