// Package pacing bounds how much of the machine long answers can have, whoever asks for them and however slowly they
// read. An answer is worked out a chunk at a time, in turns at a few cores, and is sent between its turns.
package pacing

import (
	"context"
	"io"
	"runtime"
	"time"

	"quarry/internal/site/access"
)

// longestWait is for a place in a lane.
const longestWait = 5 * time.Second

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

// Kind is a kind of reader. Each has a lane of its own in one process, so that none can crowd the others out.
type Kind int

// The kinds.
const (
	Others Kind = iota
	Entrants
	Staff
)

// KindIn is the actor's in a contest.
func KindIn(c access.Contest) Kind {
	switch {
	case c.IsStaff():
		return Staff
	case c.Entered():
		return Entrants
	default:
		return Others
	}
}

// Limits are those of each lane.
type Limits struct {
	// Reads is how many answers may be on their way at once.
	Reads int
	// Longest keeps a slow reader who is not staff from holding a place for good. Staff have an hour.
	Longest time.Duration
	// Busy is the refusal for a reader who finds no place.
	Busy error
}

// Lane is the room of one kind of reader.
type Lane struct {
	reads places
	// turns are at using a core.
	turns   places
	longest time.Duration
	busy    error
}

// NewLanes gives all who are not staff a quarter of the cores between them.
func NewLanes(limits Limits) map[Kind]*Lane {
	newLane := func(turns places, longest time.Duration) *Lane {
		return &Lane{reads: make(places, limits.Reads), turns: turns, longest: longest, busy: limits.Busy}
	}
	shared := make(places, max(1, runtime.GOMAXPROCS(0)/4))
	return map[Kind]*Lane{
		Staff:    newLane(make(places, max(2, runtime.GOMAXPROCS(0)/4)), time.Hour),
		Entrants: newLane(shared, limits.Longest),
		Others:   newLane(shared, limits.Longest),
	}
}

// Read runs work among the lane's reads, or refuses if no place comes free soon.
func (l *Lane) Read(ctx context.Context, out io.Writer, work func(context.Context, io.Writer) error) error {
	waiting, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if err := l.reads.take(waiting); err != nil {
		if ctx.Err() != nil {
			return err
		}
		return l.busy
	}
	defer l.reads.giveBack()
	return l.Pace(ctx, out, work)
}

// Pace runs work in turns. What it writes is sent between them, so a slow reader holds up nobody. If it fails
// within the first, nothing has been sent.
func (l *Lane) Pace(ctx context.Context, out io.Writer, work func(context.Context, io.Writer) error) error {
	ctx, cancel := context.WithTimeout(ctx, l.longest)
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
