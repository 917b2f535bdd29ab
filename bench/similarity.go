package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/similarity"
)

const (
	comparedSources = 3000
	// Of every so many sources, one is a copy of the first of all, and one a renamed copy of the one before it.
	copyEvery = 10
)

// similarity searches answers in C, which is the quickest language to judge and so the hardest to stay under. Judging
// is timed on a sample of them.
func (b *bench) similarity() error {
	tests, err := b.sortingTests()
	if err != nil {
		return err
	}
	p := &problem.Problem{Facts: problem.Facts{Limits: limits}}
	for _, t := range tests {
		p.Tests = append(p.Tests, t.Test)
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()

	sources := classOfSources(10 * comparedSources)
	const judgedPerTurn = 5
	judged := 0
	judgeSome := func() error {
		for range judgedPerTurn {
			judged++
			if err := b.judgeRight(slot, p, "c", unique(sources[judged])); err != nil {
				return err
			}
		}
		return nil
	}
	searchFew := func() error { return b.findCopies(sources[:comparedSources]) }
	searchMany := func() error { return b.findCopies(sources) }
	times, err := b.medians(schedule{rounds: 3, batch: 1}, judgeSome, searchFew, searchMany)
	if err != nil {
		return err
	}
	judging := times[0] * time.Duration(comparedSources/judgedPerTurn)
	printTimes(0.1, "finding copies among 3,000 sources", "judging them", times[1], judging)
	printTimes(15, "finding copies among 30,000 sources", "among 3,000", times[2], times[1])
	return nil
}

// findCopies fails unless every copy is in a pair with a score of 1, and nothing else is.
func (b *bench) findCopies(sources []string) error {
	comparison := similarity.New()
	for i, source := range sources {
		err := comparison.Add(similarity.Source{
			ID:     int64(i),
			Author: similarity.Author{ID: int64(i)},
			Syntax: "c",
			Start:  rating.InMain,
			Text:   similarity.TextOf([]byte(source)),
		})
		if err != nil {
			return err
		}
	}
	found, err := comparison.Finish(b.ctx)
	if err != nil {
		return err
	}
	isFound := make([]bool, len(sources))
	for _, pair := range found.Pairs {
		if pair.Score == 1 {
			isFound[pair.A] = true
			isFound[pair.B] = true
		}
	}
	for i, got := range isFound {
		if want := i%copyEvery <= 2; got != want {
			return fmt.Errorf("source %d is a copy or was copied: got %v, want %v", i, got, want)
		}
	}
	return nil
}

func classOfSources(count int) []string {
	random := rand.New(rand.NewPCG(1, 3))
	rename := strings.NewReplacer("values", "numbers", "mix", "stir", "    ", "\t")
	sources := []string{sortingSource(random)}
	for i := 1; i < count; i++ {
		switch i % copyEvery {
		case 0:
			sources = append(sources, sources[0])
		case 2:
			sources = append(sources, rename.Replace(sources[i-1]))
		default:
			sources = append(sources, sortingSource(random))
		}
	}
	return sources
}

// sortingSource has a part that all share, and 24 statements drawn from a small grammar, so that any two sources have
// phrases in common.
func sortingSource(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	operand := func() string { return pick("a", "b", "c", "values[a % 9]", "1", "2", fmt.Sprint(random.IntN(30))) }
	value := func() string { return operand() + pick(" + ", " - ", " * ", " ^ ", " & ") + operand() }
	var statements strings.Builder
	for range 24 {
		head := pick("", "", "if ("+operand()+" < "+operand()+") ", "for (int i = 0; i < 3; i++) ")
		fmt.Fprintf(&statements, "    %s%s %s %s;\n", head, pick("a", "b", "c"), pick("=", "+=", "^="), value())
	}
	return fmt.Sprintf(sortingFrame, statements.String())
}

const sortingFrame = `#include <stdio.h>
#include <stdlib.h>

int values[100];
volatile unsigned checksum;

int compare(const void *x, const void *y) { return *(const int *)x - *(const int *)y; }

unsigned mix(unsigned a, unsigned b, unsigned c) {
%s    return a + b + c;
}

int main(void) {
    int n;
    scanf("%%d", &n);
    for (int i = 0; i < n; i++) scanf("%%d", &values[i]);
    qsort(values, n, sizeof values[0], compare);
    checksum = mix(n, 1, 2);
    for (int i = 0; i < n; i++) printf("%%d\n", values[i]);
}
`
