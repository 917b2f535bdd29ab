package contestapi

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/audit"
	"quarry/internal/site/boards"
	"quarry/internal/site/contests"
	"quarry/internal/site/live"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

// Parts are the services that this one uses.
type Parts struct {
	Store       *store.Store
	Audit       *audit.Log
	Boards      *boards.Service
	Contests    *contests.Service
	Submissions *submissions.Service
	Streams     *live.Streams
	Guard       *live.Guard
}

// Service is safe for concurrent use. A method that writes an answer has written nothing when it refuses.
type Service struct {
	parts   Parts
	alive   context.Context // ends when the site stops
	keepers *keepers
	lanes   lanes
}

// New makes one, whose feeds end with ctx.
func New(ctx context.Context, parts Parts) *Service {
	return &Service{parts: parts, alive: ctx, keepers: newKeepers(parts.Store), lanes: newLanes()}
}

// Request is who asks, and how.
type Request struct {
	Caller accounts.Caller
	Locale i18n.Locale
	// ForResolver asks for a contest as a resolver needs it: finalized, though it may still be frozen, and with no
	// runs or files. It is refused unless the caller is staff and the results are complete.
	ForResolver bool
}

// Reader is a request that has been let into a contest.
type Reader struct {
	Request
	contest access.Contest
	// openedAt is when their rights were read.
	openedAt time.Time
}

// Open finds a contest by the ID that it has here, or by any slug that leads to it.
func (s *Service) Open(ctx context.Context, request Request, id string) (Reader, error) {
	c, err := s.findContest(ctx, request.Caller.Actor, id)
	if err != nil {
		return Reader{}, err
	}
	if request.ForResolver {
		if err := s.checkResolvable(ctx, c); err != nil {
			return Reader{}, err
		}
	}
	return Reader{Request: request, contest: c, openedAt: time.Now()}, nil
}

func (s *Service) findContest(ctx context.Context, actor access.Actor, id string) (access.Contest, error) {
	noContest := refusal.NotFound("no_contest", "Slug", refusal.Quote(id))
	slug := id
	if number, isLong := strings.CutPrefix(id, longContestPrefix); isLong {
		c, err := s.parts.Store.ContestByID(ctx, parseID(number))
		if errors.Is(err, store.ErrNotFound) || (err == nil && ContestID(c) != id) {
			return access.Contest{}, noContest
		}
		if err != nil {
			return access.Contest{}, err
		}
		slug = c.Slug
	}
	c, err := s.parts.Contests.Get(ctx, actor, slug)
	// The refusal must not name a slug that the actor did not know.
	if refusal.Is(err, refusal.KindNotFound) {
		return access.Contest{}, noContest
	}
	return c, err
}

func (s *Service) checkResolvable(ctx context.Context, c access.Contest) error {
	if err := c.CheckStaff(); err != nil {
		return err
	}
	if !c.Over() {
		return refusal.Conflict("clics_not_over")
	}
	return s.parts.Contests.CheckResultsComplete(ctx, c)
}

// reopen reads afresh how the reader stands to the contest.
func (s *Service) reopen(ctx context.Context, r Reader) (Reader, error) {
	id := ContestID(r.contest.Contest)
	fresh, err := s.Open(ctx, r.Request, id)
	if err != nil {
		return Reader{}, err
	}
	// An ID never changes, so to its reader a contest that has been renamed is gone.
	if fresh.contest.ID != r.contest.ID || ContestID(fresh.contest.Contest) != id {
		return Reader{}, refusal.NotFound("no_contest", "Slug", refusal.Quote(id))
	}
	return fresh, nil
}

// WriteContests lists all that the caller may know of, newest first.
func (s *Service) WriteContests(ctx context.Context, request Request, out io.Writer) error {
	lane := s.lanes.of(access.Contest{Role: access.RoleInContests(request.Caller.Actor)})
	return lane.Read(ctx, out, func(ctx context.Context, out io.Writer) error {
		list := newList(out)
		page := paging.Request{Limit: contestsPerRead}
		for {
			found, err := s.parts.Contests.List(ctx, request.Caller.Actor, page)
			if err != nil {
				return err
			}
			for _, c := range found.Items {
				if err := list.add(describeContest(c.Contest)); err != nil {
					return err
				}
			}
			if found.Next == "" {
				return list.close()
			}
			page.Cursor = found.Next
		}
	})
}

const contestsPerRead = 100

// WriteContest writes the contest itself.
func (s *Service) WriteContest(r Reader, out io.Writer) error {
	return writeJSON(out, describeContest(r.contest.Contest))
}
