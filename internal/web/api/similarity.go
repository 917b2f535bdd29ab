package api

import (
	"net/http"

	"quarry/internal/similarity"
	"quarry/internal/site/access"
	"quarry/internal/site/copies"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerSimilarity() {
	const path = "/contests/{slug}/similarity"
	route(s, guarded(post(path, "start-similarity", http.StatusAccepted)), s.startSimilarity)
	route(s, guarded(get(path, "list-similar-pairs")), s.listSimilarPairs)
	route(s, guarded(get(path+"/groups", "list-similar-groups")), s.listSimilarGroups)
	route(s, guarded(get(path+"/{a}/{b}", "get-similar-pair")), s.getSimilarPair)
}

type startSimilarityInput struct {
	SlugPath
	Body *wire.SimilarityRequest
}

func (s server) startSimilarity(r request, in *startSimilarityInput) (wire.SimilarityState, error) {
	if err := s.site.Copies.Start(r.ctx, r.actor, in.Slug, orZero(in.Body).With); err != nil {
		return wire.SimilarityState{}, err
	}
	search, err := s.site.Copies.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.SimilarityState{}, err
	}
	return newSimilarityState(r, search), nil
}

type listSimilarInput struct {
	SlugPath
	PageQuery
	Problem string `query:"problem"`
	Group   int    `query:"group" minimum:"1"`
}

func (in *listSimilarInput) filter() store.PairFilter {
	return store.PairFilter{Problem: in.Problem, Group: in.Group}
}

func (s server) listSimilarPairs(r request, in *listSimilarInput) (wire.Similarity, error) {
	search, err := s.site.Copies.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Similarity{}, err
	}
	pairs, err := s.site.Copies.Pairs(r.ctx, search, in.filter(), in.page())
	if err != nil {
		return wire.Similarity{}, err
	}
	return wire.Similarity{List: pageOf(pairs, newSimilarPair), SimilarityState: newSimilarityState(r, search)}, nil
}

func (s server) listSimilarGroups(r request, in *listSimilarInput) (wire.List[wire.SimilarGroup], error) {
	search, err := s.site.Copies.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.SimilarGroup]{}, err
	}
	groups, err := s.site.Copies.Groups(r.ctx, search, in.filter(), in.page())
	if err != nil {
		return wire.List[wire.SimilarGroup]{}, err
	}
	return pageOf(groups, newSimilarGroup), nil
}

type similarPairInput struct {
	SlugPath
	A string `path:"a" doc:"A submission's ID."`
	B string `path:"b"`
}

func (s server) getSimilarPair(r request, in *similarPairInput) (wire.SimilarSources, error) {
	search, err := s.site.Copies.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.SimilarSources{}, err
	}
	pair, err := s.site.Copies.Pair(r.ctx, search, httpx.ParseID(in.A), httpx.ParseID(in.B))
	if err != nil {
		return wire.SimilarSources{}, err
	}
	return wire.SimilarSources{
		SimilarPair: newSimilarPair(pair.SimilarPair),
		SourceA:     pair.SourceA,
		SourceB:     pair.SourceB,
		Matches: jsonList(pair.Matches, func(m similarity.Match) wire.SimilarMatch {
			return wire.SimilarMatch{A: newSourcePart(pair.SourceA, m.A), B: newSourcePart(pair.SourceB, m.B)}
		}),
	}, nil
}

func newSourcePart(source string, e similarity.Extent) wire.SourcePart {
	first, last := e.Lines(source)
	return wire.SourcePart{From: e.From, To: e.To, FirstLine: first, LastLine: last}
}

func newSimilarityState(r request, search copies.Search) wire.SimilarityState {
	state := wire.SimilarityState{Status: string(search.Latest.Status()), Error: search.Latest.Failure(r.locale())}
	if search.Report == nil {
		return state
	}
	outcome := search.Report.Outcome
	state.Report = &wire.SimilarityReport{
		StartedAt:        search.Report.StartedAt.UTC(),
		With:             jsonList(search.Report.With, func(c access.Contest) string { return c.Slug }),
		SubmissionsSince: search.Since,
		Compared:         outcome.Compared,
		PassedOver:       outcome.PassedOver,
		Unread:           outcome.Unread,
		FirstUnread:      jsonList(outcome.FirstUnread, httpx.FormatID),
		PairsLeftOut:     outcome.PairsLeftOut,
		Widespread:       jsonList(outcome.Widespread, newWidespreadProgram),
	}
	return state
}

func newWidespreadProgram(p store.WidespreadProgram) wire.WidespreadProgram {
	return wire.WidespreadProgram{
		Problem:      p.Problem,
		Submission:   httpx.FormatID(p.SubmissionID),
		Participants: p.Participants,
	}
}

func newSimilarPair(p store.SimilarPair) wire.SimilarPair {
	return wire.SimilarPair{
		Problem: p.Problem,
		A:       newSimilarSide(p.A),
		B:       newSimilarSide(p.B),
		Score:   p.Score,
		Group:   p.Group,
	}
}

func newSimilarGroup(g store.SimilarGroup) wire.SimilarGroup {
	return wire.SimilarGroup{
		Group:   g.Number,
		Problem: g.Problem,
		Score:   g.Score,
		Members: jsonList(g.Members, newSimilarSide),
	}
}

func newSimilarSide(s store.SimilarSide) wire.SimilarSide {
	return wire.SimilarSide{
		User:       s.User,
		Submission: httpx.FormatID(s.SubmissionID),
		Name:       s.Name,
		Sender:     s.Sender,
		Contest:    s.Contest,
		Language:   s.Language,
		Verdict:    s.Verdict,
		CreatedAt:  s.At.UTC(),
	}
}
