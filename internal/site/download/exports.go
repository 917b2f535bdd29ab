package download

import (
	"context"
	"io"
	"sync"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/pacing"
	"quarry/internal/site/refusal"
)

const (
	// maxExports is how many may be on their way at once to each kind of reader, in one process.
	maxExports = 96
	// maxExportsEach is how many of them one account may have, or one address that is not signed in.
	maxExportsEach = 24
	// longestExport is for a reader who is not staff.
	longestExport = 10 * time.Minute
)

var errBusy = refusal.Unavailable("exports_busy")

func tooManyExports() error {
	refused := refusal.TooMany("too_many_exports", "Most", maxExportsEach)
	refused.RetryAfter = 5
	return refused
}

// Exports bounds the work and the memory of files that are written as they are sent. It is safe for concurrent use.
type Exports struct {
	lanes map[pacing.Kind]*pacing.Lane

	mu       sync.Mutex
	byReader map[reader]int
}

// reader has an address only if it has no account.
type reader struct {
	userID  int64
	address string
}

// NewExports makes one.
func NewExports() *Exports {
	return &Exports{
		lanes:    pacing.NewLanes(pacing.Limits{Reads: maxExports, Longest: longestExport, Busy: errBusy}),
		byReader: map[reader]int{},
	}
}

// Paced is the same file, written in turns with other exports. Writing it stops when ctx ends.
func (e *Exports) Paced(ctx context.Context, actor access.Actor, kind pacing.Kind, file File) File {
	who := reader{userID: actor.ID}
	if !actor.SignedIn() {
		who.address = limits.Address(ctx)
	}
	return File{Name: file.Name, Write: func(out io.Writer) error {
		if !e.begin(who) {
			return tooManyExports()
		}
		defer e.end(who)
		pacing.LeaveGate(ctx)
		return e.lanes[kind].Read(ctx, out, func(_ context.Context, out io.Writer) error { return file.Write(out) })
	}}
}

func (e *Exports) begin(who reader) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byReader[who] == maxExportsEach {
		return false
	}
	e.byReader[who]++
	return true
}

func (e *Exports) end(who reader) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.byReader[who]--
	if e.byReader[who] == 0 {
		delete(e.byReader, who)
	}
}
