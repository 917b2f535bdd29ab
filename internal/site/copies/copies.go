// Package copies starts searches for copied work in a contest, and shows its staff what they found.
//
// A search may take in other contests. It exists only for those who are staff of them all at the time of reading,
// so that nobody learns of another class's students, not even from a count or a score.
package copies

import (
	"context"
	"errors"
	"slices"

	"quarry/internal/contest"
	"quarry/internal/similarity"
	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

// MaxOthers is how many other contests one search takes in.
const MaxOthers = 20

// offeredOthers is how many are offered to choose from.
const offeredOthers = 100

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Queue    *queue.Queue
	Contests *contests.Service
	Audit    *audit.Log
}

// Start queues a search of a contest and some others, unless the same one has yet to finish.
func (s *Service) Start(ctx context.Context, actor access.Actor, slug string, with []string) error {
	c, err := s.Contests.GetAsStaff(ctx, actor, slug)
	if err != nil {
		return err
	}
	if len(with) > MaxOthers {
		return refusal.Invalid("too_many_to_compare", "N", MaxOthers)
	}
	var others []int64
	for _, otherSlug := range with {
		other, err := s.Contests.GetAsStaff(ctx, actor, otherSlug)
		if err != nil {
			return err
		}
		if other.ID == c.ID || slices.Contains(others, other.ID) {
			continue
		}
		if !shareProblem(c, other) {
			return refusal.Invalid("nothing_to_compare", "Slug", refusal.Quote(otherSlug))
		}
		others = append(others, other.ID)
	}
	tickets, err := s.Store.StartSimilarityRun(ctx, c.ID, others)
	if err != nil {
		return err
	}
	if len(tickets) > 0 {
		s.Queue.Send(ctx, tickets)
		s.Audit.Record(ctx, actor, "similarity", c.Slug, "")
	}
	return nil
}

func shareProblem(a, b access.Contest) bool {
	ids := map[int64]bool{}
	for _, p := range a.Problems {
		ids[p.ID] = true
	}
	return slices.ContainsFunc(b.Problems, func(p contest.Problem) bool { return ids[p.ID] })
}

// Comparable lists the contests that the actor could compare one with, newest first.
func (s *Service) Comparable(ctx context.Context, c access.Contest) ([]access.Contest, error) {
	seesAll := access.RoleInContests(c.Actor) == access.Organiser
	stored, err := s.Store.ContestsSharingProblems(ctx, c.Actor.ID, seesAll, c.ID, offeredOthers)
	return staffedAmong(c.Actor, stored), err
}

func staffedAmong(actor access.Actor, stored []store.Contest) (staffed []access.Contest) {
	for _, other := range stored {
		if c := access.ToContest(actor, other.Contest, other.Ties); c.IsStaff() {
			staffed = append(staffed, c)
		}
	}
	return staffed
}

// Pairs lists those of a search's Report, the most alike first.
func (s *Service) Pairs(
	ctx context.Context, search Search, f store.PairFilter, page paging.Request,
) (paging.Page[store.SimilarPair], error) {
	return list(ctx, search, f, page, s.Store.SimilarPairs)
}

// Groups lists those of a search's Report, by their most alike pairs.
func (s *Service) Groups(
	ctx context.Context, search Search, f store.PairFilter, page paging.Request,
) (paging.Page[store.SimilarGroup], error) {
	return list(ctx, search, f, page, s.Store.SimilarGroups)
}

func list[T any](
	ctx context.Context, search Search, f store.PairFilter, page paging.Request,
	fetch func(ctx context.Context, runID int64, f store.PairFilter, offset, limit int) ([]T, error),
) (paging.Page[T], error) {
	if _, found := search.Contest.FindProblem(f.Problem); !found && f.Problem != "" {
		return paging.Page[T]{}, refusal.NotFound("not_in_contest", "Slug", refusal.Quote(f.Problem))
	}
	return paging.ByPosition(page, func(offset, limit int) ([]T, int, error) {
		if search.Report == nil {
			return nil, 0, nil
		}
		items, err := fetch(ctx, search.Report.ID, f, offset, limit+1)
		return paging.Part(items, 0, limit), offset + len(items), err
	})
}

// Pair is two submissions with their sources, and the parts of those that match.
type Pair struct {
	store.SimilarPair
	SourceA, SourceB string
	Matches          []similarity.Match
}

// Pair finds that of two submissions, in the latest of the actor's reports that has it.
func (s *Service) Pair(ctx context.Context, search Search, a, b int64) (Pair, error) {
	for _, run := range search.runs {
		stored, matches, err := s.Store.SimilarPair(ctx, run.ID, a, b)
		if errors.Is(err, store.ErrNotFound) {
			continue
		}
		if err != nil {
			return Pair{}, err
		}
		sources, err := s.Store.ComparedSources(ctx, []int64{a, b})
		if err != nil {
			return Pair{}, err
		}
		if len(sources) < 2 { // One has just been deleted.
			break
		}
		p := Pair{
			SimilarPair: stored,
			SourceA:     similarity.TextOf(sources[0].Source),
			SourceB:     similarity.TextOf(sources[1].Source),
		}
		// A later release may decode a source to other bytes than those that were compared.
		p.Matches = slices.DeleteFunc(matches, func(m similarity.Match) bool {
			return m.A.To > len(p.SourceA) || m.B.To > len(p.SourceB)
		})
		return p, nil
	}
	return Pair{}, refusal.NotFound("no_similar_pair")
}
