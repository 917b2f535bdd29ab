package app

import (
	"context"
	"slices"
	"sync"
	"time"

	"quarry/internal/contest"
	"quarry/internal/store"
)

const (
	// watchInterval is how often one process asks Postgres about a contest, however many watch it.
	watchInterval = 200 * time.Millisecond
	// boardReadsPerSecond is what the watchers of one contest are told to keep to, all together.
	boardReadsPerSecond = 200
	watcherBacklog      = 32
	recapped            = 5
)

// Event is news of a contest. It has a Message, or else says that the watcher's board has changed.
type Event struct {
	Message *store.Message
	// Within is the time over which watchers should spread their reads of the board.
	Within time.Duration
	// Rules says that its times or problems may have changed too.
	Rules bool
}

// Interest is what a watcher wants besides new messages and changes of the rules.
type Interest struct {
	Board bool
	// Recap starts with the latest announcements and answers, for a reader who may have been away.
	Recap bool
}

type watcher struct {
	Interest
	caller Caller
	events chan Event
}

// feed follows one contest while anyone is watching it.
type feed struct {
	watchers map[*watcher]bool
	stop     context.CancelFunc
	// Until then its watchers are still busy with the last change of the public board.
	quietUntil time.Time
}

// send drops a watcher that has fallen behind.
func (f *feed) send(w *watcher, events []Event) {
	for _, event := range events {
		if !f.watchers[w] {
			return
		} else if len(w.events) == cap(w.events) {
			delete(f.watchers, w)
			close(w.events)
			return
		}
		w.events <- event
	}
}

type feeds struct {
	mu      sync.Mutex
	byID    map[int64]*feed
	running sync.WaitGroup
}

// Watch sends events until ctx ends. The channel is closed if the watcher falls behind. A board's
// events come only when what the caller sees has changed, so they tell nothing of frozen verdicts.
func (a *App) Watch(ctx context.Context, caller Caller, slug string, interest Interest) (<-chan Event, error) {
	c, err := a.Contest(ctx, caller, slug)
	if err != nil {
		return nil, err
	}
	// Taken before we return, so that whatever happens after the caller's next read is news.
	start, err := a.markOf(ctx, c.Contest)
	if err != nil {
		return nil, err
	}
	if !a.streams.open(ctx, caller) {
		return nil, errTooManyStreams
	}
	w := &watcher{interest, caller, make(chan Event, watcherBacklog)}
	if f := a.subscribe(ctx, w, start); interest.Recap && caller.SignedIn() {
		err = a.recap(ctx, f, w, c)
	}
	return w.events, err
}

func (a *App) subscribe(ctx context.Context, w *watcher, start mark) *feed {
	a.feeds.mu.Lock()
	defer a.feeds.mu.Unlock()
	f := a.feeds.byID[start.ID]
	if f == nil {
		following, stop := context.WithCancel(a.alive)
		f = &feed{watchers: map[*watcher]bool{}, stop: stop}
		a.feeds.byID[start.ID] = f
		a.feeds.running.Go(func() { a.follow(following, f, start) })
	}
	f.watchers[w] = true
	context.AfterFunc(ctx, func() {
		a.feeds.mu.Lock()
		defer a.feeds.mu.Unlock()
		if delete(f.watchers, w); len(f.watchers) == 0 && a.feeds.byID[start.ID] == f {
			delete(a.feeds.byID, start.ID)
			f.stop()
		}
	})
	return f
}

func (a *App) recap(ctx context.Context, f *feed, w *watcher, c Contest) error {
	messages, err := a.store.LatestMessages(ctx, c.ID, w.caller.ID, c.admin, recapped)
	var events []Event
	for _, m := range slices.Backward(messages) {
		if c.sees(w.caller, &m) {
			events = append(events, Event{Message: &m})
		}
	}
	a.feeds.mu.Lock()
	defer a.feeds.mu.Unlock()
	f.send(w, events)
	return err
}

// edition differs whenever a board may look different.
type edition struct {
	board   *contest.Board
	changes int
}

// mark is where a feed has come to.
type mark struct {
	store.Contest
	truth, public edition
}

func (a *App) markOf(ctx context.Context, c store.Contest) (mark, error) {
	m := mark{Contest: c}
	err := a.readBoards(ctx, Contest{Contest: c}, func(b *liveBoard) {
		m.truth, m.public = edition{b.truth, b.truth.Changes}, edition{b.public, b.public.Changes}
	})
	return m, err
}

func (a *App) follow(ctx context.Context, f *feed, last mark) {
	for tick := time.Tick(watchInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if now, err := a.look(ctx, f, last); err == nil { // otherwise the next look catches up
			last = now
		}
	}
}

// look tells the watchers what has happened since the last.
func (a *App) look(ctx context.Context, f *feed, last mark) (now mark, err error) {
	c, err := a.store.ContestByID(ctx, last.ID)
	if err == nil {
		now, err = a.markOf(ctx, c)
	}
	var messages []store.Message
	if err == nil && now.Revision > last.Revision {
		messages, err = a.store.MessagesBetween(ctx, c.ID, last.Revision, now.Revision)
	}
	var mail map[int64][]Event
	if err == nil && len(messages) > 0 {
		mail, err = a.address(ctx, f, c, messages)
	}
	if err == nil {
		if time.Now().Before(f.quietUntil) {
			now.public = last.public // so that a later look tells of it
		}
		a.tell(f, last, now, mail)
	}
	return now, err
}

// address returns the messages by user. It reads afresh how each stands to the contest, since they may
// have joined it, opened a sector or been disqualified while they watched.
func (a *App) address(ctx context.Context, f *feed, c store.Contest, messages []store.Message) (map[int64][]Event, error) {
	var ids []int64
	a.feeds.mu.Lock()
	for w := range f.watchers {
		if w.caller.IsAdmin() || slices.ContainsFunc(messages, func(m store.Message) bool { return m.Public || m.AskerID == w.caller.ID }) {
			ids = append(ids, w.caller.ID)
		}
	}
	a.feeds.mu.Unlock()
	viewers, err := a.store.Viewers(ctx, c.ID, ids)
	mail := map[int64][]Event{}
	for _, v := range viewers {
		c.Entry = v.Entry
		caller := Caller{User: v.User}
		theirs := newContest(caller, c)
		for _, m := range messages {
			if theirs.sees(caller, &m) {
				mail[v.ID] = append(mail[v.ID], Event{Message: &m})
			}
		}
	}
	return mail, err
}

func (a *App) tell(f *feed, last, now mark, mail map[int64][]Event) {
	a.feeds.mu.Lock()
	defer a.feeds.mu.Unlock()
	rules := now.RulesRevision != last.RulesRevision || now.Started() != last.Started()
	readers := 0
	for w := range f.watchers {
		if rules || w.Board {
			readers++
		}
	}
	board := Event{Within: time.Duration(readers-1) * time.Second / boardReadsPerSecond, Rules: rules}
	if now.public != last.public {
		f.quietUntil = time.Now().Add(board.Within / 2)
	}
	for w := range f.watchers {
		events := mail[w.caller.ID]
		if rules || w.Board && (now.public != last.public || w.caller.IsAdmin() && now.truth != last.truth) {
			events = append([]Event{board}, events...)
		}
		f.send(w, events)
	}
}

// Stopping is closed when the site is asked to stop, so that streams of events end.
func (a *App) Stopping() <-chan struct{} { return a.alive.Done() }
