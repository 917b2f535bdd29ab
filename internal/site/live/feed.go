package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

const (
	// pollInterval is how often one process asks Postgres about a contest, however many watch it.
	pollInterval = 200 * time.Millisecond
	// boardReadsPerSecond is what the watchers of one contest are told to keep to, all together.
	boardReadsPerSecond = 200
	// A contest is in a rush if it has changed rushChanges times since the last poll. Its watchers then read the
	// scoreboard more slowly, which leaves the cores to those who submit.
	rushChanges  = 15
	rushSlowdown = 4
)

// feed follows one contest while anyone is watching it.
type feed struct {
	watchers map[*watcher]bool
	stop     context.CancelFunc
	// firstStamped is what a watcher began with, who alone wanted the scoreboard. The next poll takes it.
	firstStamped *snapshot

	// Only the goroutine that polls uses the rest.
	told    snapshot // what the watchers know of
	stamped snapshot // when the scoreboards were last asked for
	// Until quietUntil the watchers are still busy with the last change of the public scoreboard.
	quietUntil time.Time
	checkedAt  time.Time // when the watchers' rights were last read
}

func (l *Contests) pollUntilDone(ctx context.Context, f *feed) {
	l.repeatUntilDone(ctx, f, func() { _ = l.poll(ctx, f) }) // after a failure, the next poll catches up
}

// news is what has happened since the watchers were last told.
type news struct {
	snapshot
	messages  []contest.Message
	withdrawn []int64
	// standings are those of the watchers whose rights have been read after the messages were. They are nil for
	// one whose credential is no longer good.
	standings map[*watcher]*access.Contest
}

// poll tells the watchers what has happened since they were last told.
func (l *Contests) poll(ctx context.Context, f *feed) error {
	c, err := l.store.ContestByID(ctx, f.told.ID)
	if errors.Is(err, store.ErrNotFound) {
		l.mu.Lock()
		defer l.mu.Unlock()
		for w := range f.watchers {
			f.end(w, ErrRightsChanged)
		}
		return nil
	}
	if err != nil {
		return err
	}
	n, err := l.readNews(ctx, f, c)
	if err != nil {
		return err
	}
	if time.Now().Before(f.quietUntil) {
		n.Public = f.told.Public // so that a later poll tells of the change
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	f.notifyWatchers(n)
	f.told = n.snapshot
	return nil
}

// readNews reads the watchers' rights last, so that no message goes out on rights that were lost before it was written.
func (l *Contests) readNews(ctx context.Context, f *feed, c contest.Contest) (n news, err error) {
	if n.snapshot, err = l.nextSnapshot(ctx, f, c); err != nil {
		return news{}, err
	}
	if c.Revision > f.told.Revision {
		if n.messages, err = l.store.MessagesBetween(ctx, c.ID, f.told.Revision, c.Revision); err != nil {
			return news{}, err
		}
		if n.withdrawn, err = l.store.WithdrawnBetween(ctx, c.ID, f.told.Revision, c.Revision); err != nil {
			return news{}, err
		}
	}
	isDue := time.Since(f.checkedAt) >= recheckInterval
	if !isDue && len(n.messages) == 0 && len(n.withdrawn) == 0 && !f.rulesChanged(n.snapshot) {
		return n, nil
	}
	if n.standings, err = l.recheck(ctx, f, c); err != nil {
		return news{}, err
	}
	f.checkedAt = time.Now()
	return n, nil
}

func (l *Contests) recheck(ctx context.Context, f *feed, c contest.Contest) (map[*watcher]*access.Contest, error) {
	l.mu.Lock()
	watchers := slices.Collect(maps.Keys(f.watchers))
	l.mu.Unlock()
	actors := make([]access.Actor, len(watchers))
	for i, w := range watchers {
		actors[i] = w.standing.Actor
	}
	standings, err := readStandings(ctx, l.store, c, actors)
	if err != nil {
		return nil, err
	}
	byWatcher := make(map[*watcher]*access.Contest, len(watchers))
	for i, w := range watchers {
		byWatcher[w] = standings[i]
	}
	return byWatcher, nil
}

func (f *feed) rulesChanged(now snapshot) bool {
	return now.RulesRevision != f.told.RulesRevision || now.Started() != f.told.Started() ||
		(now.Over() != f.told.Over() && now.OvertimeMinutes > 0)
}

func (f *feed) notifyWatchers(n news) {
	rulesChanged := f.rulesChanged(n.snapshot)
	publicChanged := n.Public != f.told.Public
	staffChanged := n.Staff != f.told.Staff
	moved := f.takeStandings(n.standings)

	boardEvent := Event{Within: f.timeToRead(n.snapshot), Rules: rulesChanged}
	if publicChanged {
		f.quietUntil = time.Now().Add(boardEvent.Within / 2)
	}
	for w := range f.watchers {
		theirsChanged := publicChanged || (staffChanged && w.standing.IsStaff())
		switch {
		case rulesChanged:
			f.send(w, boardEvent)
		case moved[w]:
			f.send(w, Event{Within: timeForReads(len(moved)), Rules: true})
		case w.wantsBoard() && theirsChanged:
			f.send(w, boardEvent)
		}
		// Anyone else began to watch after the messages were read.
		if n.standings[w] != nil {
			f.sendChangedMessages(w, n)
		}
	}
}

// takeStandings ends the streams of those who may no longer watch, and returns those who stand otherwise now.
func (f *feed) takeStandings(standings map[*watcher]*access.Contest) (moved map[*watcher]bool) {
	moved = map[*watcher]bool{}
	for w, now := range standings {
		switch {
		case now == nil:
			f.end(w, ErrSignedOut)
		case !now.Visible():
			f.end(w, ErrRightsChanged)
		default:
			if !sameStanding(w.standing, *now) {
				moved[w] = true
			}
			w.standing = *now
		}
	}
	return moved
}

func (w *watcher) wantsBoard() bool { return w.Board && readsBoard(w.standing) }

// timeToRead is how long it takes the watchers to read the scoreboard. After a change of the rules all of them read.
func (f *feed) timeToRead(now snapshot) time.Duration {
	rulesChanged := f.rulesChanged(now)
	readers := 0
	for w := range f.watchers {
		if rulesChanged || w.wantsBoard() {
			readers++
		}
	}
	if !rulesChanged && now.Revision-f.told.Revision >= rushChanges {
		return rushSlowdown * timeForReads(readers)
	}
	return timeForReads(readers)
}

// timeForReads is at the rate that the watchers must keep to.
func timeForReads(readers int) time.Duration {
	return time.Duration(readers-1) * time.Second / boardReadsPerSecond
}

func (f *feed) sendChangedMessages(w *watcher, n news) {
	seen := w.standing.SeenMessages(n.messages)
	for _, id := range n.withdrawn {
		// An answer that is no longer public is still its asker's to see.
		isStillSeen := slices.ContainsFunc(seen, func(m contest.Message) bool { return m.ID == id })
		if !isStillSeen && w.standing.ReadsAnnouncements() {
			f.send(w, Event{Withdrawn: id})
		}
	}
	f.sendMessages(w, seen)
}

// end tells a watcher why, and drops it.
func (f *feed) end(w *watcher, cause *refusal.Error) {
	f.send(w, Event{Ended: cause})
	f.drop(w)
}

func (f *feed) sendMessages(w *watcher, messages []contest.Message) {
	for _, message := range messages {
		f.send(w, Event{Message: &message})
	}
}

// send drops a watcher that has fallen behind.
func (f *feed) send(w *watcher, event Event) {
	if !f.watchers[w] {
		return
	}
	select {
	case w.events <- event:
	default:
		f.drop(w)
	}
}

func (f *feed) drop(w *watcher) {
	if f.watchers[w] {
		delete(f.watchers, w)
		close(w.events)
	}
}
