package app

import (
	"context"
	"sync"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

const (
	// placesInterval is how often one process reads the queue, however many are waiting in it.
	placesInterval = 500 * time.Millisecond
)

// Step is how far a submission or a trial has come.
type Step struct {
	Status store.Status `json:"status" enum:"queued,judging,done"`
	Place  int          `json:"place,omitempty" doc:"In the queue, from 1."`
	Stage  queue.Stage  `json:"stage,omitempty" enum:"running,compiling,testing"`
	Done   int          `json:"done,omitempty"`
	Total  int          `json:"total,omitempty" doc:"Tests. Absent where a contest hides figures on them."`
	Text   string       `json:"text" doc:"All that, for a person to read."`
}

// In words it in a locale.
func (p Step) In(locale i18n.Locale) string {
	switch {
	case p.Place > 0:
		return locale.Say("status.place", "N", p.Place)
	case p.Total > 0:
		return locale.Say("status.tests", "Done", p.Done, "Total", p.Total)
	case p.Stage == queue.Compiling:
		return locale.Say("status.compiling")
	}
	return locale.Say("status." + string(p.Status))
}

// follower is someone who waits for a subject. Its channel holds only the newest step.
type follower struct {
	steps chan Step
	last  Step
	terse bool
}

// followers hear of tests from workers, through Redis. Places and results they learn from Postgres,
// so with Redis away they miss only the ticking.
type followers struct {
	mu        sync.Mutex
	bySubject map[store.Subject]map[*follower]bool
	running   sync.WaitGroup
}

func (f *followers) start(a *App) {
	f.bySubject = map[store.Subject]map[*follower]bool{}
	f.running.Go(func() {
		a.queue.HearProgress(a.alive, func(subject store.Subject, p queue.Progress) {
			if p.Stage == queue.Finished {
				f.tell(subject, Step{Status: store.Done})
			} else {
				f.tell(subject, Step{Status: store.Judging, Stage: p.Stage, Done: p.Done, Total: p.Total})
			}
		})
	})
	f.running.Go(func() {
		for ticker := time.NewTicker(placesInterval); a.alive.Err() == nil; {
			select {
			case <-a.alive.Done():
			case <-ticker.C:
				f.look(a.alive, a.store)
			}
		}
		for _, subject := range f.subjects() {
			f.drop(subject, nil)
		}
	})
}

func (f *followers) subjects() (subjects []store.Subject) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for subject := range f.bySubject {
		subjects = append(subjects, subject)
	}
	return subjects
}

// look leaves what it cannot read to the next look.
func (f *followers) look(ctx context.Context, s *store.Store) {
	subjects := f.subjects()
	if len(subjects) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 10*placesInterval)
	defer cancel()
	places, err := s.Places(ctx)
	for i := 0; i < len(subjects) && err == nil; i++ {
		if place, pending := places[subjects[i]]; place > 0 {
			f.tell(subjects[i], Step{Status: store.Queued, Place: place})
		} else if pending {
			f.tell(subjects[i], Step{Status: store.Judging})
		} else if done, _ := s.IsDone(ctx, subjects[i]); done {
			f.tell(subjects[i], Step{Status: store.Done})
		}
	}
}

func (f *followers) tell(subject store.Subject, p Step) {
	f.mu.Lock()
	for w := range f.bySubject[subject] {
		step := p
		if w.terse { // where it stopped would tell which test it failed
			step.Done, step.Total = 0, 0
		}
		// Every verdict moves the whole queue up, which is little news far back in it.
		crept := step.Place > 0 && max(w.last.Place-step.Place, step.Place-w.last.Place) < step.Place/20
		if crept || step == w.last || step == (Step{Status: w.last.Status}) {
			continue
		}
		select {
		case <-w.steps:
		default:
		}
		w.last = step
		w.steps <- step
	}
	f.mu.Unlock()
	if p.Status == store.Done {
		f.drop(subject, nil)
	}
}

// drop ends one of a subject's followers, or with nil all of them.
func (f *followers) drop(subject store.Subject, only *follower) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for w := range f.bySubject[subject] {
		if only == nil || w == only {
			close(w.steps)
			delete(f.bySubject[subject], w)
		}
	}
	if len(f.bySubject[subject]) == 0 {
		delete(f.bySubject, subject)
	}
}

func (a *App) followSubject(ctx context.Context, caller Caller, subject store.Subject, status store.Status, terse bool) (<-chan Step, error) {
	f, w := &a.followers, &follower{make(chan Step, 1), Step{Status: status}, terse}
	if w.steps <- w.last; status == store.Done {
		close(w.steps)
		return w.steps, nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !a.streams.open(ctx, caller) || a.alive.Err() != nil {
		return nil, errTooManyStreams
	} else if f.bySubject[subject] == nil {
		f.bySubject[subject] = map[*follower]bool{}
	}
	f.bySubject[subject][w] = true
	context.AfterFunc(ctx, func() { f.drop(subject, w) })
	return w.steps, nil
}

// FollowSubmission sends where a submission stands now, and each step until it is done. So following
// it again, through any process, catches up.
func (a *App) FollowSubmission(ctx context.Context, caller Caller, id string) (<-chan Step, error) {
	s, err := a.Submission(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	return a.followSubject(ctx, caller, store.Subject{SubmissionID: s.ID}, s.Status, s.Terse && !caller.oversees(s))
}

// FollowTrial is FollowSubmission for a trial.
func (a *App) FollowTrial(ctx context.Context, caller Caller, kind store.TrialKind, id string) (<-chan Step, error) {
	t, err := a.Trial(ctx, caller, kind, id)
	if err != nil {
		return nil, err
	}
	return a.followSubject(ctx, caller, store.Subject{TrialID: t.ID}, t.Status, false)
}
