package contestapi

import (
	"context"
	"errors"
	"io"
	"time"

	"quarry/internal/site/live"
	"quarry/internal/store"
)

const (
	// pollInterval is how often one process asks Postgres about a contest, however many of its feeds are open.
	pollInterval = 250 * time.Millisecond
	// rightsInterval is how often a feed reads afresh how its reader stands to the contest.
	rightsInterval = 2 * time.Second
	// heartbeat keeps clients and proxies from closing a quiet feed.
	heartbeat = 20 * time.Second
	// largeChange is the number of changed entrants from which a feed needs a place among the reads.
	largeChange = 100
)

// WriteEvents writes the event feed as far as the present.
func (s *Service) WriteEvents(ctx context.Context, r Reader, out io.Writer) error {
	return s.read(ctx, r, out, s.writeEvents)
}

func (s *Service) writeEvents(ctx context.Context, v *view, out io.Writer) error {
	return s.newDifference(emptyCopy(), v).write(ctx, out)
}

// Follow writes the event feed, and then each change. It returns nil when ctx ends, the site stops, or the reader's
// password, token or role on the site changes. It refuses once the contest is no longer there for them.
func (s *Service) Follow(ctx context.Context, r Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(s.alive, stop)()
	if err := s.parts.Streams.Count(ctx, r.Caller.Actor); err != nil {
		return err
	}
	ctx = s.parts.Guard.Hold(ctx, live.Claim{Actor: r.Caller.Actor, PasswordHash: r.Caller.PasswordHash})
	lane := s.lanes.of(r.contest)
	select {
	case lane.feeds <- struct{}{}:
		defer func() { <-lane.feeds }()
	default:
		return errTooManyFeeds
	}
	f := &feed{service: s, keeper: s.keepers.of(r.contest.Contest), sent: emptyCopy(), out: out}
	err := s.read(ctx, r, f, func(ctx context.Context, v *view, out io.Writer) error {
		return s.newDifference(f.sent, v).write(ctx, out)
	})
	if err == nil {
		err = f.follow(ctx)
	}
	if ctx.Err() != nil && f.hasBegun {
		return nil
	}
	return err
}

// feed is one that is open.
type feed struct {
	service  *Service
	keeper   *keeper
	sent     *copyState
	out      io.Writer
	hasBegun bool
}

func (f *feed) Write(data []byte) (int, error) {
	f.hasBegun = true
	return f.out.Write(data)
}

func (f *feed) follow(ctx context.Context) error {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	quiet := time.NewTicker(heartbeat)
	defer quiet.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-quiet.C:
			_, err = io.WriteString(f, "\n")
		case <-ticker.C:
			err = f.poll(ctx)
		}
		if err != nil {
			return err
		}
	}
}

func (f *feed) poll(ctx context.Context) error {
	s := f.service
	lane := s.lanes.of(f.sent.view.contest)
	var large *difference
	err := lane.Pace(ctx, f, func(ctx context.Context, out io.Writer) error {
		r, hasNews, err := f.news(ctx)
		if err != nil || !hasNews {
			return err
		}
		v, err := s.look(ctx, r)
		if err != nil {
			return err
		}
		d := s.newDifference(f.sent, v)
		if len(d.is.entrants) >= largeChange {
			large = d
			return nil
		}
		return d.write(ctx, out)
	})
	if err != nil || large == nil {
		return err
	}
	err = lane.Read(ctx, f, large.write)
	if errors.Is(err, errBusy) { // nothing was sent, so the next poll finds the same news
		return nil
	}
	return err
}

// news returns the reader as they stand now, if anything could have changed for them.
func (f *feed) news(ctx context.Context) (r Reader, hasNews bool, err error) {
	r = f.sent.view.Reader
	pulse, err := f.keeper.recentPulse(ctx)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Reader{}, false, err
	}
	isGone := err != nil
	later := r
	later.contest.Now = latest(r.contest.Now, pulse.Now)
	hasChanged := pulse.Revision > r.contest.Revision
	// A resolver's reader is let in only while the results are complete, which any change may undo.
	mustReopen := isGone || pulse.RulesRevision > r.contest.RulesRevision || later.state() != r.state() ||
		time.Since(r.openedAt) >= rightsInterval || (hasChanged && r.ForResolver)
	if mustReopen {
		r, err = f.service.reopen(ctx, r)
		return r, err == nil, err
	}
	r.contest.Revision = pulse.Revision
	return r, hasChanged, nil
}
