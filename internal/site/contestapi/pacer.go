package contestapi

import (
	"context"
	"io"
	"runtime"
	"time"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// Staff, entrants and everyone else each have this room in one process, so that none can crowd the others out.
const (
	// maxReads is how many answers may be on their way at once. A feed is one while it sends a large change.
	maxReads = 32
	maxFeeds = 200
)

const (
	// longestWait is for a place among the reads.
	longestWait = 5 * time.Second
	// longestRead keeps a slow reader who is not staff from holding a place for good.
	longestRead = 2 * time.Minute
	// chunkSize is how much is worked out in one turn, and all of an answer that is ever in memory.
	chunkSize = 64 << 10
)

var (
	errBusy         = refusal.Unavailable("clics_busy")
	errTooManyFeeds = refusal.Unavailable("clics_too_many_feeds")
)

// places holds a token for each one that is taken.
type places chan struct{}

func (p places) take(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p places) giveBack() { <-p }

// lane is the room of one kind of reader.
type lane struct {
	reads, feeds places
	// turns are at using a core.
	turns       places
	longestRead time.Duration
}

type lanes struct{ staff, entrants, others *lane }

// newLanes gives all who are not staff a quarter of the cores between them.
func newLanes() lanes {
	newLane := func(turns places, longest time.Duration) *lane {
		return &lane{reads: make(places, maxReads), feeds: make(places, maxFeeds), turns: turns, longestRead: longest}
	}
	shared := make(places, max(1, runtime.GOMAXPROCS(0)/4))
	return lanes{
		staff:    newLane(make(places, max(2, runtime.GOMAXPROCS(0)/4)), time.Hour),
		entrants: newLane(shared, longestRead),
		others:   newLane(shared, longestRead),
	}
}

func (l lanes) of(c access.Contest) *lane {
	switch {
	case c.IsStaff():
		return l.staff
	case c.Entered():
		return l.entrants
	default:
		return l.others
	}
}

// read runs work among the lane's reads, or refuses if no place comes free soon.
func (l *lane) read(ctx context.Context, out io.Writer, work func(context.Context, io.Writer) error) error {
	waiting, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if err := l.reads.take(waiting); err != nil {
		if ctx.Err() != nil {
			return err
		}
		return errBusy
	}
	defer l.reads.giveBack()
	return l.pace(ctx, out, work)
}

// pace runs work in turns. What it writes is sent between them, so a slow reader holds up nobody. If it fails
// within the first, nothing has been sent.
func (l *lane) pace(ctx context.Context, out io.Writer, work func(context.Context, io.Writer) error) error {
	ctx, cancel := context.WithTimeout(ctx, l.longestRead)
	defer cancel()
	p := &pacer{ctx: ctx, turns: l.turns, out: out}
	defer p.endTurn()
	if err := p.takeTurn(); err != nil {
		return err
	}
	if err := work(ctx, p); err != nil {
		return err
	}
	return p.send()
}

type pacer struct {
	ctx     context.Context
	turns   places
	hasTurn bool
	out     io.Writer
	chunk   []byte
}

func (p *pacer) takeTurn() error {
	err := p.turns.take(p.ctx)
	p.hasTurn = err == nil
	return err
}

func (p *pacer) endTurn() {
	if p.hasTurn {
		p.turns.giveBack()
		p.hasTurn = false
	}
}

func (p *pacer) Write(data []byte) (int, error) {
	p.chunk = append(p.chunk, data...)
	if len(p.chunk) < chunkSize {
		return len(data), nil
	}
	if err := p.send(); err != nil {
		return 0, err
	}
	return len(data), p.takeTurn()
}

func (p *pacer) send() error {
	p.endTurn()
	if len(p.chunk) == 0 {
		return nil
	}
	_, err := p.out.Write(p.chunk)
	p.chunk = p.chunk[:0]
	return err
}
