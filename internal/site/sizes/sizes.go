// Package sizes says what a program would earn if it were accepted. It runs nothing and stores nothing.
package sizes

import (
	"context"
	"runtime"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/rating"
	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
)

// maxSource bounds the memory that one request takes, whatever a problem allows.
const maxSource = 256 * unit.KiB

// Service is safe for concurrent use.
type Service struct {
	problems *problems.Service
	limiter  *limits.Limiter
	// turns keeps measuring to half of the cores, so that typing cannot hold up submitting.
	turns chan struct{}
}

// New makes one.
func New(p *problems.Service, limiter *limits.Limiter) *Service {
	return &Service{problems: p, limiter: limiter, turns: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))}
}

// Estimate is a program's rating, if it and its copy are accepted.
type Estimate struct {
	Size     int
	FullSize int // if no copy is accepted
	Par      int // 0 if the problem has none
	Rating   int
	NextStar int   // the size that would earn one more star, or 0
	Lines    []int // what each adds to Size
}

// Measure answers whoever may read the problem in the way that the draft says, even if it takes no
// submissions now.
func (s *Service) Measure(ctx context.Context, actor access.Actor, draft problems.Draft) (Estimate, error) {
	p, err := s.problems.GetForDraft(ctx, actor, draft)
	if err != nil {
		return Estimate{}, err
	}
	if p.Content.OutputOnly {
		return Estimate{}, refusal.Invalid("wants_answers")
	}
	language, err := s.problems.LanguageFor(ctx, p, draft.Language)
	if err != nil {
		return Estimate{}, err
	}
	length := unit.Bytes(len(draft.Source))
	if limit := min(p.Content.Limits.Source, maxSource); length > limit {
		return Estimate{}, refusal.TooLarge("source_too_large", "Size", len(draft.Source), "Limit", limit)
	}
	if err := s.limiter.Measure(ctx, actor.ID, length); err != nil {
		return Estimate{}, err
	}

	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return Estimate{}, ctx.Err()
	}
	start := p.Content.StartIn(language.ID, language.Syntax)
	measured, err := rating.Measure(language.Syntax, textenc.Decode(draft.Source), start)
	if err != nil {
		return Estimate{}, err
	}
	estimate := Estimate{
		Size:     measured.Size(),
		FullSize: measured.FullSize(),
		Par:      rating.ParFor(p.Content.Pars, language.Syntax).Size,
		Lines:    measured.Lines(),
	}
	estimate.Rating = rating.Stars(estimate.Size, estimate.Par)
	estimate.NextStar, _ = rating.NextStar(estimate.Size, estimate.Par)
	return estimate, nil
}
