package app

import (
	"context"
	"sync"
	"time"

	"quarry/internal/store"
)

const (
	// watchInterval is how often one process asks Postgres about a contest, however many watch it.
	watchInterval = 200 * time.Millisecond
	// boardReadsPerSecond is what the watchers of one contest are told to keep to, all together.
	boardReadsPerSecond = 200
	maxWatchers         = 20_000
	watcherBacklog      = 32
)

// Event is news of a contest. It has a Message, or else says that the watcher's board has changed.
type Event struct {
	Message *store.Message
	// Within is the time over which watchers should spread their reads of the board.
	Within time.Duration
	// Rules says that its times or problems may have changed too.
	Rules bool
}

type watcher struct {
	caller  Caller
	contest Contest
	events  chan Event
}

// feed follows one contest while anyone is watching it.
type feed struct {
	watchers map[*watcher]bool
	stop     context.CancelFunc
}

type feeds struct {
	mu      sync.Mutex
	byID    map[int64]*feed
	running sync.WaitGroup
}

// Watch sends events until ctx ends. The channel is closed if the watcher falls behind. A board's
// events come only when what the caller sees has changed, so they tell nothing of frozen verdicts.
func (a *App) Watch(ctx context.Context, caller Caller, slug string) (<-chan Event, error) {
	c, err := a.Contest(ctx, caller, slug)
	if err != nil {
		return nil, err
	}
	w := &watcher{caller, c, make(chan Event, watcherBacklog)}
	a.feeds.mu.Lock()
	defer a.feeds.mu.Unlock()
	f := a.feeds.byID[c.ID]
	if f == nil {
		following, stop := context.WithCancel(a.alive)
		f = &feed{map[*watcher]bool{}, stop}
		a.feeds.byID[c.ID] = f
		a.feeds.running.Go(func() { a.follow(following, f, c.Contest) })
	} else if len(f.watchers) >= maxWatchers {
		return nil, Refuse(Unavailable, "too_many_watchers")
	}
	f.watchers[w] = true
	context.AfterFunc(ctx, func() {
		a.feeds.mu.Lock()
		defer a.feeds.mu.Unlock()
		if delete(f.watchers, w); len(f.watchers) == 0 && a.feeds.byID[c.ID] == f {
			delete(a.feeds.byID, c.ID)
			f.stop()
		}
	})
	return w.events, nil
}

// mark is where a feed has come to.
type mark struct {
	revision, rules int64
	truth, public   int // the boards' changes
	started         bool
}

func (a *App) follow(ctx context.Context, f *feed, c store.Contest) {
	last := mark{revision: c.Revision, rules: c.RulesRevision, started: c.Started(), truth: -1}
	for ticker := time.NewTicker(watchInterval); ; {
		now, messages, err := a.look(ctx, c.ID, last)
		if err == nil { // otherwise the next look catches up
			a.tell(ctx, f, last, now, messages)
			last = now
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (a *App) look(ctx context.Context, id int64, last mark) (now mark, messages []store.Message, err error) {
	c, err := a.store.ContestByID(ctx, id)
	if err != nil {
		return now, nil, err
	}
	now = mark{revision: c.Revision, rules: c.RulesRevision, started: c.Started()}
	err = a.readBoards(ctx, Contest{Contest: c}, func(b *liveBoard) { now.truth, now.public = b.truth.Changes, b.public.Changes })
	if err == nil && now.revision > last.revision {
		messages, err = a.store.MessagesBetween(ctx, id, last.revision, now.revision)
	}
	return now, messages, err
}

func (a *App) tell(ctx context.Context, f *feed, last, now mark, messages []store.Message) {
	a.feeds.mu.Lock()
	defer a.feeds.mu.Unlock()
	rules := now.rules != last.rules || now.started != last.started
	board := Event{Within: time.Duration(len(f.watchers)-1) * time.Second / boardReadsPerSecond, Rules: rules}
	for w := range f.watchers {
		var events []Event
		if rules || last.truth >= 0 && (now.public != last.public || w.contest.admin && now.truth != last.truth) {
			events = append(events, board)
		}
		if now.started && w.contest.Entered() {
			w.contest.OpenSectors = max(w.contest.OpenSectors, 1)
		}
		for _, m := range messages {
			if w.contest.sees(w.caller, &m) {
				events = append(events, Event{Message: &m})
			}
		}
		for _, event := range events {
			if len(w.events) == cap(w.events) || ctx.Err() != nil {
				delete(f.watchers, w)
				close(w.events)
				break
			}
			w.events <- event
		}
	}
}

// Stopping is closed when the site is asked to stop, so that streams of events end.
func (a *App) Stopping() <-chan struct{} { return a.alive.Done() }
