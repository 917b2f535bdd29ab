package hunt

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/problem/puzzle"
)

// Besides the setter's examples, a table has up to this many rows of each sort.
const wrongRows, rightRows = 4, 4

const (
	maxShrinkRounds = 30
	// shrinkBudget, with one call's time limit, is the player's CPU time that shrinking a row may take.
	shrinkBudget = 2 * time.Second
	// secretBudget is the secret's CPU time for shrinking all the rows of a table.
	secretBudget = 3 * time.Second
	printedKept  = 256
)

func expectedOf(t trial) string { return t.expected }

// table shows the wrong calls first: the simplest that can be found, then the examples and some of
// the showcase, then simple ones with other results. Right calls follow.
func (u *hunter) table(ctx context.Context) (cases []puzzle.Case, err error) {
	u.secret.ration(secretBudget)
	shown, uses := map[string]bool{}, map[string]int{}
	add := func(t trial, shrink bool) {
		if shown[t.input] || err != nil {
			return
		}
		var c puzzle.Case
		if c, t, err = u.examine(ctx, t, shrink, uses); err == nil && !shown[t.input] {
			shown[t.input], cases = true, append(cases, c)
			uses[t.expected]++
		}
	}
	examples, showcase, rest := u.sections(u.wrong)
	if len(u.wrong) > 0 {
		add(u.wrong[0], true)
	}
	for _, t := range examples {
		add(t, false)
	}
	for _, t := range varied(showcase, wrongRows-1, maps.Clone(uses), expectedOf) {
		add(t, false)
	}
	for _, t := range varied(rest, wrongRows-len(cases), maps.Clone(uses), expectedOf) {
		add(t, true)
	}
	examples, showcase, rest = u.sections(u.right)
	showcase = varied(showcase, rightRows, uses, expectedOf)
	for _, t := range slices.Concat(examples, showcase, varied(rest, rightRows-len(showcase), uses, expectedOf)) {
		if !shown[t.input] {
			cases = append(cases, u.spec.NewCase(t.input, t.expected, t.text))
		}
	}
	return cases, err
}

func (u *hunter) sections(trials []trial) (examples, showcase, rest []trial) {
	from := func(index int) int {
		i, _ := slices.BinarySearchFunc(trials, index, func(t trial, index int) int { return t.index - index })
		return i
	}
	a, b := from(u.Examples), from(u.Examples+u.Showcase)
	return trials[:a], trials[a:b], trials[b:]
}

// examine confirms a wrong call in a fresh process, and may shrink it to an input whose result is
// not among those used.
func (u *hunter) examine(ctx context.Context, t trial, shrink bool, used map[string]int) (puzzle.Case, trial, error) {
	if t.failure == puzzle.OutOfBudget {
		return u.caseOf(t, ""), t, nil
	}
	confirmed, printed := t, ""
	var err error
	if !t.first || t.failure != puzzle.OutOfTime { // which has been confirmed, at some cost
		if confirmed, printed, err = u.alone(ctx, t); err != nil {
			return puzzle.Case{}, t, err
		}
	}
	if u.isRight(t.entry, confirmed.callResult) {
		c := u.caseOf(t, "")
		c.NeedsEarlierCalls = true
		return c, t, nil
	}
	if !shrink {
		return u.caseOf(confirmed, printed), t, nil
	}
	small, err := u.shrink(ctx, confirmed, used)
	if err != nil || small.input == t.input {
		return u.caseOf(confirmed, printed), t, err
	}
	if small.first && small.failure == puzzle.OutOfTime {
		return u.caseOf(small, ""), small, nil
	}
	again, smallPrinted, err := u.alone(ctx, small)
	if err != nil || u.isRight(small.entry, again.callResult) || again.failure != confirmed.failure {
		return u.caseOf(confirmed, printed), t, err
	}
	return u.caseOf(again, smallPrinted), small, nil
}

func (u *hunter) caseOf(t trial, printed string) (c puzzle.Case) {
	if t.failure == "" {
		c = u.spec.NewCase(t.input, t.expected, t.text)
	} else {
		c = puzzle.Case{Row: u.spec.NewRow(t.input, t.expected), Error: t.text, ErrorKind: t.failure}
	}
	c.Printed = printed
	return c
}

// alone makes one call in a process that is given no other input, so what it prints can be shown.
func (u *hunter) alone(ctx context.Context, t trial) (trial, string, error) {
	printed := &textenc.Excerpt{Keep: printedKept}
	u.player.printed = printed
	defer func() { u.player.printed = nil }()
	u.player.allow(4*u.player.limit + 2*startAllowance)
	err := u.player.run(ctx, []string{t.input}, func(_ int, res callResult) bool {
		t.callResult = res
		return true
	})
	return t, strings.TrimSpace(strings.ReplaceAll(printed.String(), "/program/", "")), err
}

// shrink moves, round by round, to the lightest simpler input that is valid and fails the same way.
func (u *hunter) shrink(ctx context.Context, t trial, used map[string]int) (trial, error) {
	u.player.allow(shrinkBudget + u.player.limit)
	for range maxShrinkRounds {
		entries, _, err := u.secret.answer(ctx, u.space.Simpler(t.input))
		if err != nil {
			return t, err
		}
		entries = slices.DeleteFunc(entries, func(e entry) bool { return used[e.expected] > used[t.expected] })
		from := t.input
		err = u.player.run(ctx, inputsOf(entries), func(i int, res callResult) bool {
			if res.failure == t.failure && !u.isRight(entries[i], res) {
				t.entry, t.callResult = entries[i], res
			}
			return t.input == from
		})
		if err != nil || t.input == from {
			return t, err
		}
	}
	return t, nil
}
