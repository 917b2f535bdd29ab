// Package similarity finds the programs that are most alike among the answers to one problem.
//
// A source becomes the tokens of [rating.Code], which have no comments, layout, types or unused code. Each short
// run of tokens within one function is a phrase, in which a name says only how long ago it was last used
// (phrases.go). So a program has the same phrases however it is renamed, and in whatever order its functions are.
//
// A phrase weighs less the more people have it, and nothing if most of them do or if it is in the starter code
// (weights.go). A pair's score is the share of the two programs' weight that they have in common, lowered if
// either has too little weight to be evidence of anything (score.go).
//
// Not every pair is scored. Each source meets a fixed number of others through its rarest phrases, so the work is
// linear in the tokens even if all the sources are the same (search.go).
//
// The sources are not trusted and need not compile. The same sources in the same order give the same result.
package similarity

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/rating"
)

// The limits of one Comparison.
const (
	MaxSourceTokens = 20_000
	MaxTokens       = 20_000_000
	MaxSources      = 100_000
	MaxPhrases      = 20_000_000 // that differ
	// PairsPerAuthor is how many of an author's pairs are reported, the most alike first. They may be in more,
	// which are among the other author's.
	PairsPerAuthor = 10
	// MaxMatches is how many parts of a pair are marked, the longest first.
	MaxMatches = 100
)

// Scores run from 0 to 1.
const (
	// WeakScore is the least that is reported of any pair. One below it is of short programs, and may be chance.
	WeakScore = 0.4
	// GroupScore is the least that links two authors in a group.
	GroupScore = 0.7
)

// Why a source is not added.
var (
	ErrUnreadable = errors.New("the source can be split into tokens in two ways")
	ErrTooLong    = errors.New("the source has too many tokens")
	ErrFull       = errors.New("the comparison has too many sources, tokens or phrases")
)

// An Author is a participant: a person or a team.
type Author struct {
	ID int64
	// People are its members. Authors who have one in common are never paired.
	People []int64
	// Outside marks one of another class. Two such are never paired.
	Outside bool
}

func (a Author) mayPairWith(b Author) bool {
	if a.ID == b.ID || a.Outside && b.Outside {
		return false
	}
	return !slices.ContainsFunc(a.People, func(person int64) bool { return slices.Contains(b.People, person) })
}

// A Source is one submission. An author may have several, and their number squared is a factor of the work.
type Source struct {
	ID     int64
	Author Author
	Syntax string // one that package rating measures
	Start  rating.Start
	Text   string // from TextOf
}

// TextOf is a submission as it is compared and shown. A Match is in bytes of this.
func TextOf(sent []byte) string { return rating.PlainText(textenc.Printable(textenc.Decode(sent))) }

// A Pair is two authors' most alike sources. A was added before B.
type Pair struct {
	A, B  int64
	Score float64
	// Rank is 1 if it is the most alike pair of one of its authors, and at most PairsPerAuthor.
	Rank int
	// Group numbers, from 1, the group that it links its authors in. It is 0 if there is none. A group is three
	// or more authors, each linked to another by GroupScore.
	Group   int
	Matches []Match // in the order of A
}

// A Match is a part that two sources have in common.
type Match struct{ A, B Extent }

// An Extent is bytes of a source's Text, from one up to but not including another.
type Extent struct{ From, To int }

// Lines are those of a text that it begins and ends on, counted from 1.
func (e Extent) Lines(text string) (first, last int) {
	first = 1 + strings.Count(text[:e.From], "\n")
	return first, first + strings.Count(text[e.From:e.To], "\n")
}

// A Result is what a Comparison finds.
type Result struct {
	Pairs []Pair // the most alike first
	// Widespread lists the programs that are long enough to be copies, but make no pairs since most authors sent
	// them.
	Widespread []Widespread
}

// Widespread is a program that most authors sent, but for names and layout.
type Widespread struct {
	First   int64 // the source that was added first
	Authors int
}

// A Comparison is of the answers to one problem. It is not safe for concurrent use.
type Comparison struct {
	phrases  phrasebook
	programs []program
	authors  []Author
	// authorNumbers has each one's place in authors.
	authorNumbers map[int64]int32
	starters      []int32 // phrases
	tokens        int
}

// New returns one with no sources.
func New() *Comparison {
	return &Comparison{phrases: phrasebook{}, authorNumbers: map[int64]int32{}}
}

// AddStarter takes code that everyone was given.
func (c *Comparison) AddStarter(syntax, text string) {
	// What is unused depends on what an author has added, so it is read both with that and without.
	for _, start := range []rating.Start{rating.InDriver, rating.InMain, rating.InPuzzle} {
		tokens, _ := rating.Code(syntax, text, start) // if it cannot be read, nor can any source that holds it
		c.starters = append(c.starters, c.phrases.read(familyOf(syntax), tokens).phrases...)
	}
}

// Add takes sources in the order in which they were sent. Its error is one of this package's.
func (c *Comparison) Add(s Source) error {
	tokens, ok := rating.Code(s.Syntax, s.Text, s.Start)
	switch {
	case !ok:
		return ErrUnreadable
	case len(tokens) > MaxSourceTokens:
		return ErrTooLong
	case c.tokens+len(tokens) > MaxTokens || len(c.programs) == MaxSources || len(c.phrases) > MaxPhrases:
		return ErrFull
	}
	c.tokens += len(tokens)
	author, known := c.authorNumbers[s.Author.ID]
	if !known {
		author = int32(len(c.authors))
		c.authorNumbers[s.Author.ID] = author
		c.authors = append(c.authors, s.Author)
	}
	p := c.phrases.read(familyOf(s.Syntax), tokens)
	p.id = s.ID
	p.author = author
	c.programs = append(c.programs, p)
	return nil
}

// familyOf names the syntaxes whose sources are compared with each other.
func familyOf(syntax string) string {
	if syntax == "c" {
		return "cpp"
	}
	return syntax
}

// Finish compares what has been added. It fails only if ctx ends.
func (c *Comparison) Finish(ctx context.Context) (Result, error) {
	weighed := c.weigh()
	links, err := weighed.search(ctx)
	if err != nil {
		return Result{}, err
	}
	var pairs []Pair
	for _, l := range weighed.choose(links) {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		a, b := &c.programs[l.a], &c.programs[l.b]
		pairs = append(pairs, Pair{
			A:       a.id,
			B:       b.id,
			Score:   l.score,
			Rank:    l.rank,
			Group:   l.group,
			Matches: weighed.match(a, b),
		})
	}
	return Result{Pairs: pairs, Widespread: weighed.widespread()}, nil
}
