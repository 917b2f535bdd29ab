package boards

import (
	"context"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/pacing"
	"quarry/internal/site/refusal"
)

// Anyone may ask for the scoreboard of any old contest, and so have it built. A process builds one of them at a time,
// and after a burst spends only a share of its time on that.
const (
	archiveShare = 0.1
	archiveBurst = 5 * time.Second
	// longestArchiveWait is for a turn at building.
	longestArchiveWait = 30 * time.Second
)

var errArchiveBusy = refusal.Unavailable("old_boards_busy")

func isOld(c contest.Contest) bool { return c.Over() && !isRound(c) }

// archive paces the building of old contests' scoreboards. It is safe for concurrent use.
type archive struct {
	turn chan struct{}
	// paidUntil is when the building done so far will have been earned. It is guarded by turn.
	paidUntil time.Time
}

func newArchive() *archive { return &archive{turn: make(chan struct{}, 1)} }

// build calls work in its turn, unless isBuilt reports that another reader has done it by then. A reader who waits
// holds nothing that others need, and one who leaves before their turn costs nothing.
func (a *archive) build(ctx context.Context, isBuilt func() bool, work func() error) error {
	if isBuilt() {
		return nil
	}
	pacing.LeaveGate(ctx)
	ctx, cancel := context.WithTimeoutCause(ctx, longestArchiveWait, errArchiveBusy)
	defer cancel()
	select {
	case a.turn <- struct{}{}:
		defer func() { <-a.turn }()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if isBuilt() {
		return nil
	}
	select {
	case <-time.After(time.Until(a.paidUntil.Add(-timeToEarn(archiveBurst)))):
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	start := time.Now()
	err := work()
	if a.paidUntil.Before(start) {
		a.paidUntil = start
	}
	a.paidUntil = a.paidUntil.Add(timeToEarn(time.Since(start)))
	return err
}

func timeToEarn(building time.Duration) time.Duration {
	return time.Duration(float64(building) / archiveShare)
}
