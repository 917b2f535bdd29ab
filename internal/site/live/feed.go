package live

import (
	"context"
	"slices"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
)

const (
	// pollInterval is how often one process asks Postgres about a contest, however many watch it.
	pollInterval = 200 * time.Millisecond
	// boardReadsPerSecond is what the watchers of one contest are told to keep to, all together.
	boardReadsPerSecond = 200
)

// snapshot is a contest at one moment, with the stamps of its scoreboards.
type snapshot struct {
	contest.Contest
	boards.Stamps
}

func (l *Contests) snapshotOf(ctx context.Context, c contest.Contest) (snapshot, error) {
	stamps, err := l.boards.Stamps(ctx, c)
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{Contest: c, Stamps: stamps}, nil
}

// feed follows one contest while anyone is watching it.
type feed struct {
	watchers map[*watcher]bool
	stop     context.CancelFunc

	// Only the goroutine that polls uses the rest.
	told snapshot // what the watchers know of
	// Until quietUntil the watchers are still busy with the last change of the public scoreboard.
	quietUntil time.Time
}

func (l *Contests) pollUntilDone(ctx context.Context, f *feed) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			_ = l.poll(ctx, f) // after a failure, the next poll catches up
		}
	}
}

// poll tells the watchers what has happened since they were last told.
func (l *Contests) poll(ctx context.Context, f *feed) error {
	c, err := l.store.ContestByID(ctx, f.told.ID)
	if err != nil {
		return err
	}
	now, err := l.snapshotOf(ctx, c)
	if err != nil {
		return err
	}
	messagesByUser, err := l.newMessages(ctx, f, c)
	if err != nil {
		return err
	}
	if time.Now().Before(f.quietUntil) {
		now.Public = f.told.Public // so that a later poll tells of the change
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	f.notifyWatchers(now, messagesByUser)
	f.told = now
	return nil
}

// newMessages returns, by user, those that each watcher may see. It reads afresh how they stand to the
// contest, since they may have joined it, opened a sector or been disqualified while they watched.
func (l *Contests) newMessages(ctx context.Context, f *feed, c contest.Contest) (map[int64][]contest.Message, error) {
	if c.Revision <= f.told.Revision {
		return nil, nil
	}
	messages, err := l.store.MessagesBetween(ctx, c.ID, f.told.Revision, c.Revision)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	viewers, err := l.store.Viewers(ctx, c.ID, l.possibleReaders(f, messages))
	if err != nil {
		return nil, err
	}
	byUser := map[int64][]contest.Message{}
	for _, viewer := range viewers {
		byUser[viewer.ID] = access.ToContest(viewer.Actor(), c, viewer.Ties).SeenMessages(messages)
	}
	return byUser, nil
}

// possibleReaders spares reading a whole hall afresh for one private question.
func (l *Contests) possibleReaders(f *feed, messages []contest.Message) (userIDs []int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for w := range f.watchers {
		concernsThem := func(m contest.Message) bool { return m.Public || m.BelongsTo(w.actor.ID) }
		if w.isOrganiser() || slices.ContainsFunc(messages, concernsThem) {
			userIDs = append(userIDs, w.actor.ID)
		}
	}
	return userIDs
}

func (w *watcher) isOrganiser() bool { return access.RoleInContests(w.actor) == access.Organiser }

func (f *feed) notifyWatchers(now snapshot, messagesByUser map[int64][]contest.Message) {
	rulesChanged := now.RulesRevision != f.told.RulesRevision || now.Started() != f.told.Started() ||
		(now.Over() != f.told.Over() && now.OvertimeMinutes > 0)
	publicChanged := now.Public != f.told.Public
	staffChanged := now.Staff != f.told.Staff

	boardEvent := Event{Within: f.timeToRead(rulesChanged), Rules: rulesChanged}
	if publicChanged {
		f.quietUntil = time.Now().Add(boardEvent.Within / 2)
	}
	for w := range f.watchers {
		theirsChanged := publicChanged || (staffChanged && w.isOrganiser())
		if rulesChanged || (w.Board && theirsChanged) {
			f.send(w, boardEvent)
		}
		f.sendMessages(w, messagesByUser[w.actor.ID])
	}
}

// timeToRead is how long it takes the watchers to read the scoreboard at the rate that they must keep to.
// After a change of the rules all of them read.
func (f *feed) timeToRead(rulesChanged bool) time.Duration {
	readers := 0
	for w := range f.watchers {
		if rulesChanged || w.Board {
			readers++
		}
	}
	return time.Duration(readers-1) * time.Second / boardReadsPerSecond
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
		delete(f.watchers, w)
		close(w.events)
	}
}
