package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/messages"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// watcherBacklog is how many events a watcher may fall behind before it is dropped.
const watcherBacklog = 32

// Event is news of a contest. Unless one of its first three fields is set, it says that the watcher's scoreboard
// has changed.
type Event struct {
	Message *contest.Message
	// Withdrawn is the ID of a message that is no longer the watcher's to see.
	Withdrawn int64
	// Ended says why this is the last event.
	Ended *refusal.Error
	// Within is the time over which watchers should spread their reads of the scoreboard.
	Within time.Duration
	// Rules says that the contest's times or problems, or how the watcher stands to it, may have changed too.
	Rules bool
}

// Interest is what a watcher wants besides new messages and changes of the rules.
type Interest struct {
	Board bool
	// Recap starts with the latest announcements and answers, for a reader who may have been away.
	Recap bool
	// Since is the Stamp of what the watcher has seen, or "". If that is out of date, they are told so first.
	Since string
}

// Contests keeps a feed for each contest that anyone is watching. It is safe for concurrent use.
type Contests struct {
	store       *store.Store
	boards      *boards.Service
	messages    *messages.Service
	streams     *Streams
	alive       context.Context // ends when the site stops
	sharedPolls *rate.Limiter

	mu      sync.Mutex // also guards the watchers of each feed
	feeds   map[int64]*feed
	polling sync.WaitGroup
}

// NewContests makes one, whose feeds end with ctx.
func NewContests(
	ctx context.Context, s *store.Store, b *boards.Service, m *messages.Service, streams *Streams,
) *Contests {
	return &Contests{
		store:       s,
		boards:      b,
		messages:    m,
		streams:     streams,
		alive:       ctx,
		sharedPolls: newSharedPolls(),
		feeds:       map[int64]*feed{},
	}
}

// Wait returns once every feed has ended.
func (l *Contests) Wait() { l.polling.Wait() }

// Stopping is closed when the site is asked to stop. A watcher's channel is not.
func (l *Contests) Stopping() <-chan struct{} { return l.alive.Done() }

type watcher struct {
	Interest
	events chan Event
	// standing is as it was last read. Only the goroutine that polls uses it.
	standing access.Contest
}

// Watch sends events until ctx ends. The channel is closed if the watcher falls behind, or may no longer watch.
// A scoreboard's events come only when what the actor sees has changed, so they tell nothing of frozen verdicts.
func (l *Contests) Watch(ctx context.Context, c access.Contest, interest Interest) (<-chan Event, error) {
	// This is taken before we return, so that whatever happens after the actor's next read is news.
	start, err := l.snapshotOf(ctx, c.Contest, interest.Board)
	if err != nil {
		return nil, err
	}
	if err := l.streams.open(ctx, c.Actor); err != nil {
		return nil, err
	}
	w := &watcher{Interest: interest, standing: c, events: make(chan Event, watcherBacklog)}
	if interest.Since != "" && interest.Since != Stamp(c) {
		w.events <- Event{Rules: true}
	}
	f := l.subscribe(ctx, w, start)
	if interest.Recap && c.Actor.SignedIn() {
		if err := l.recap(ctx, f, w, c); err != nil {
			return nil, err
		}
	}
	return w.events, nil
}

// subscribe adds a watcher until ctx ends. A contest's first starts its feed, and its last stops it.
func (l *Contests) subscribe(ctx context.Context, w *watcher, start snapshot) *feed {
	l.mu.Lock()
	defer l.mu.Unlock()
	f := l.feeds[start.ID]
	if f == nil {
		polling, stop := context.WithCancel(l.alive)
		f = &feed{watchers: map[*watcher]bool{}, stop: stop, told: start, checkedAt: time.Now()}
		l.feeds[start.ID] = f
		l.polling.Go(func() { l.pollUntilDone(polling, f) })
	}
	if w.Board && !f.hasBoardWatcher() {
		f.firstStamped = &start
	}
	f.watchers[w] = true
	context.AfterFunc(ctx, func() { l.unsubscribe(start.ID, f, w) })
	return f
}

func (l *Contests) unsubscribe(contestID int64, f *feed, w *watcher) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(f.watchers, w)
	if len(f.watchers) == 0 && l.feeds[contestID] == f {
		delete(l.feeds, contestID)
		f.stop()
	}
}

func (l *Contests) recap(ctx context.Context, f *feed, w *watcher, c access.Contest) error {
	latest, err := l.messages.Latest(ctx, c)
	if err != nil {
		return err
	}
	slices.Reverse(latest)
	l.mu.Lock()
	defer l.mu.Unlock()
	f.sendMessages(w, latest)
	return nil
}
