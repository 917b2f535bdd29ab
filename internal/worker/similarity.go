package worker

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"quarry/internal/judge"
	"quarry/internal/judge/starter"
	"quarry/internal/problem"
	"quarry/internal/similarity"
	"quarry/internal/store"
)

const (
	// sourcesPerRead bounds the sources that are in memory at once.
	sourcesPerRead = 50
	// listedUnread is how many of the submissions that could not be compared are named.
	listedUnread = 100
)

// similarityHandler looks for copies in a contest, one problem at a time. It runs no program.
type similarityHandler struct{}

func (h similarityHandler) do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error) {
	run, err := readByID(ctx, job.worker, job.store.SimilarityRun, job.SimilarityID)
	if err != nil {
		return nil, fmt.Errorf("read the search for copies: %w", err)
	}
	problems, err := read(ctx, job.worker, func(ctx context.Context) ([]store.ComparedProblem, error) {
		return job.store.ComparedProblems(ctx, run)
	})
	if err != nil {
		return nil, fmt.Errorf("read the contest's problems: %w", err)
	}
	search := copySearch{job: job, slot: slot, run: run}
	for _, p := range problems {
		err := search.compare(ctx, p)
		if errors.Is(err, similarity.ErrFull) {
			return h.finish(job, store.SimilarityOutcome{Failed: true, TooLarge: p.Slug}, nil), nil
		}
		if err != nil {
			return nil, fmt.Errorf("compare the submissions to %s: %w", p.Slug, err)
		}
	}
	pairs, leftOut := similarity.Merge(search.pairs)
	search.outcome.PairsLeftOut = leftOut
	return h.finish(job, search.outcome, pairs), nil
}

// giveUp leaves the cause to the log, since it is for the operator and not for a contest's staff.
func (h similarityHandler) giveUp(job heldJob, cause string) commit {
	job.log().Error("giving up a search for copies", "cause", cause)
	return h.finish(job, store.SimilarityOutcome{Failed: true}, nil)
}

func (similarityHandler) finish(job heldJob, outcome store.SimilarityOutcome, pairs []similarity.Pair) commit {
	return func(ctx context.Context) error { return job.store.FinishSimilarityRun(ctx, job.Job, outcome, pairs) }
}

// copySearch is a run, with what it has found so far.
type copySearch struct {
	job     heldJob
	slot    *judge.Slot // only to give way on
	run     store.SimilarityRun
	outcome store.SimilarityOutcome
	pairs   [][]similarity.Pair // by problem
}

func (s *copySearch) compare(ctx context.Context, p store.ComparedProblem) error {
	authors, err := s.chooseSubmissions(ctx, p.ID)
	if err != nil || len(authors) == 0 || len(p.Versions) == 0 {
		return err
	}
	versions := make([]*problem.Problem, len(p.Versions))
	for i, id := range p.Versions {
		if versions[i], err = readByID(ctx, s.job.worker, s.job.store.BuiltProblem, id); err != nil {
			return err
		}
	}
	comparison, err := s.readSources(ctx, authors, versions)
	if err != nil {
		return err
	}
	found, err := comparison.Finish(ctx)
	if err != nil {
		return err
	}
	s.pairs = append(s.pairs, found.Pairs)
	for _, w := range found.Widespread {
		program := store.WidespreadProgram{Problem: p.Slug, SubmissionID: w.First, Participants: w.Authors}
		s.outcome.Widespread = append(s.outcome.Widespread, program)
	}
	return nil
}

// chooseSubmissions returns the author of each that is to be compared.
func (s *copySearch) chooseSubmissions(ctx context.Context, problemID int64) (map[int64]similarity.Author, error) {
	authors, err := read(ctx, s.job.worker, func(ctx context.Context) ([]store.ComparedAuthor, error) {
		return s.job.store.ComparedAuthors(ctx, s.run, problemID)
	})
	if err != nil {
		return nil, err
	}
	chosen := map[int64]similarity.Author{}
	for _, author := range authors {
		ids := similarity.Choose(author.Attempts)
		s.outcome.PassedOver += len(author.Attempts) - len(ids)
		for _, id := range ids {
			chosen[id] = author.Author
		}
	}
	return chosen, nil
}

// readSources takes the author of each submission, and the problem's versions with the contest's own first.
func (s *copySearch) readSources(
	ctx context.Context, authors map[int64]similarity.Author, versions []*problem.Problem,
) (*similarity.Comparison, error) {
	comparison := similarity.New()
	hasStarters := map[string]bool{} // by language
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(authors)), sourcesPerRead) {
		s.slot.GiveWay()
		sources, err := read(ctx, s.job.worker, func(ctx context.Context) ([]store.ComparedSource, error) {
			return s.job.store.ComparedSources(ctx, ids)
		})
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			if !hasStarters[source.Language] {
				hasStarters[source.Language] = true
				addStarters(comparison, versions, source)
			}
			err := comparison.Add(similarity.Source{
				ID:     source.ID,
				Author: authors[source.ID],
				Syntax: source.Syntax,
				Start:  versions[0].StartIn(source.Language, source.Syntax),
				Text:   similarity.TextOf(source.Source),
			})
			if errors.Is(err, similarity.ErrFull) {
				return nil, err
			}
			s.count(source.ID, err == nil)
		}
	}
	return comparison, nil
}

// addStarters adds those in a source's language.
func addStarters(comparison *similarity.Comparison, versions []*problem.Problem, source store.ComparedSource) {
	for _, version := range versions {
		comparison.AddStarter(source.Syntax, starter.For(version.Facts, source.Syntax))
		comparison.AddStarter(source.Syntax, version.Templates[source.Language])
	}
}

func (s *copySearch) count(submissionID int64, wasRead bool) {
	if wasRead {
		s.outcome.Compared++
		return
	}
	s.outcome.Unread++
	if len(s.outcome.FirstUnread) < listedUnread {
		s.outcome.FirstUnread = append(s.outcome.FirstUnread, submissionID)
	}
}
