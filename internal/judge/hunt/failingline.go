package hunt

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/judge/hunt/trace"
	"quarry/internal/lang"
	"quarry/internal/problem"
)

const (
	// These bound the inputs whose lines are looked at, besides those on which the hunt found the program wrong.
	maxLineInputs = 600
	maxLineSteps  = 5_000_000
	// A faulty line gives the right result now and then. Of this many inputs that reach it, one may pass.
	luckyOneIn = 20
)

// FailingLine looks for a line that failing inputs reach and passing ones do not, and returns 0 if there is none.
func (h Host) FailingLine(ctx context.Context, p *problem.Problem, player Player) (int, error) {
	player.NoTable = true
	hunter, outcome, err := h.hunt(ctx, p, player)
	if err != nil || !outcome.Refuted {
		return 0, err
	}
	traced, err := h.openTraced(ctx, p, player, lang.WatchLines)
	if err != nil || traced == nil {
		return 0, err
	}
	tally, err := hunter.tallyLines(ctx, traced)
	if err := errors.Join(err, traced.close()); err != nil {
		return 0, err
	}
	line := tally.suspect()
	if line < 1 || line > 1+strings.Count(player.Source, "\n") { // A report can be forged.
		return 0, nil
	}
	return line, nil
}

// lineTally counts the calls that come to each place in a program.
type lineTally struct {
	failed, passed int
	places         []*place // in the order in which calls first came to them, failing calls first
	bySite         map[trace.Site]*place
}

type place struct {
	line           int
	failed, passed int
}

func (h *hunter) tallyLines(ctx context.Context, traced *session) (*lineTally, error) {
	var entries []entry
	for _, wrong := range h.wrong {
		entries = append(entries, wrong.entry)
	}
	entries = append(entries, h.corpus.spread(maxLineInputs)...)

	tally := &lineTally{bySite: map[trace.Site]*place{}}
	var steps uint64
	for _, e := range entries {
		calls, err := traced.call(ctx, []string{e.input})
		if err != nil {
			return nil, err
		}
		if len(calls) == 0 || steps >= maxLineSteps {
			break
		}
		steps += min(calls[0].trace.Steps, maxLineSteps)
		if len(calls[0].trace.Visits) > 0 { // A call that ends its process leaves no report.
			tally.add(calls[0].trace.Visits, h.isRight(e, calls[0].callResult))
		}
	}
	return tally, nil
}

func (t *lineTally) add(visits []trace.Visit, passed bool) {
	if passed {
		t.passed++
	} else {
		t.failed++
	}
	for _, visit := range visits {
		at := t.bySite[visit.Site]
		if at == nil {
			at = &place{line: visit.Line}
			t.bySite[visit.Site] = at
			t.places = append(t.places, at)
		}
		if passed {
			at.passed++
		} else {
			at.failed++
		}
	}
}

// suspect is the line that the most failing calls reach, of those that at least half of them reach and
// passing calls do not. Of equals it takes the first that has no part which passing calls reach, so as
// to name the body of an if and not its condition.
func (t *lineTally) suspect() int {
	isAvoided := func(at *place) bool {
		return at.passed*luckyOneIn <= at.failed+at.passed && at.passed*luckyOneIn <= t.passed
	}
	isSuspect := func(at *place) bool { return isAvoided(at) && 2*at.failed >= t.failed }
	isWhollyAvoided := func(line int) bool {
		return !slices.ContainsFunc(t.places, func(at *place) bool { return at.line == line && !isAvoided(at) })
	}
	if t.passed == 0 || t.failed == 0 {
		return 0
	}
	best := &place{}
	for _, at := range t.places {
		if !isSuspect(at) {
			continue
		}
		isClearer := at.failed == best.failed && !isWhollyAvoided(best.line) && isWhollyAvoided(at.line)
		if at.failed > best.failed || isClearer {
			best = at
		}
	}
	return best.line
}
