package limits

import (
	"context"
	"sync"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/site/refusal"
	"quarry/internal/worker/queue"
)

// Piece is the step in which large requests are counted. The first piece of each is free, so ordinary forms and
// sources never meet these limits, whoever else has.
const Piece = 256 * unit.KiB

var (
	piecesPerUser    = queue.Rate{Count: int(256 * unit.MiB / Piece), Period: time.Hour}
	piecesPerAddress = queue.Rate{Count: int(64 * unit.MiB / Piece), Period: 10 * time.Minute}
)

// One process keeps this much in memory for requests that are under way, however slowly they are sent or read.
const (
	roomPerUser      = 64 * unit.MiB
	roomForStrangers = 64 * unit.MiB // together
	roomInAll        = 512 * unit.MiB
)

// Receive counts one more piece of a request's body, and holds room for it. userID is 0 for a stranger.
func (l *Limiter) Receive(ctx context.Context, userID int64) error {
	if err := l.room.hold(ctx, userID, Piece); err != nil {
		return err
	}
	if userID == 0 {
		return l.take(ctx, piecesPerAddress, "send-as-stranger", Address(ctx))
	}
	return l.take(ctx, piecesPerUser, "send", userID)
}

// Hold refuses to keep something large in memory for a user who has no room left, and otherwise counts it until
// ctx ends.
func (l *Limiter) Hold(ctx context.Context, userID int64, size unit.Bytes) error {
	if size <= Piece {
		return nil
	}
	return l.room.hold(ctx, userID, size)
}

// room counts the bytes that are held. Its zero value is empty.
type room struct {
	mu     sync.Mutex
	byUser map[int64]unit.Bytes
	total  unit.Bytes
}

func (r *room) hold(ctx context.Context, userID int64, size unit.Bytes) error {
	most := roomPerUser
	if userID == 0 {
		most = roomForStrangers
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.total+size > roomInAll || r.byUser[userID]+size > most {
		return refusal.Unavailable("no_room")
	}
	if r.byUser == nil {
		r.byUser = map[int64]unit.Bytes{}
	}
	r.byUser[userID] += size
	r.total += size
	context.AfterFunc(ctx, func() { r.release(userID, size) })
	return nil
}

func (r *room) release(userID int64, size unit.Bytes) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.total -= size
	r.byUser[userID] -= size
	if r.byUser[userID] == 0 {
		delete(r.byUser, userID)
	}
}
