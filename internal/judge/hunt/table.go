package hunt

import (
	"context"
	"maps"
	"slices"
	"time"

	"quarry/internal/problem/puzzle"
)

const (
	// Besides the setter's examples, a table has up to this many rows of each sort.
	wrongRows = 4
	rightRows = 4
	// secretBudget is the secret's CPU time for shrinking all the rows of a table.
	secretBudget = 3 * time.Second
)

// table is the rows that a player is shown after a hunt.
type table struct {
	hunter *hunter
	cases  []puzzle.Case
	shown  map[string]bool // the inputs of the wrong rows
	uses   resultUses
}

// table shows the wrong calls first, and then some right ones.
func (h *hunter) table(ctx context.Context) ([]puzzle.Case, error) {
	h.secret.shareBudget(secretBudget)
	t := table{hunter: h, shown: map[string]bool{}, uses: resultUses{}}
	if err := t.addWrongRows(ctx); err != nil {
		return nil, err
	}
	t.addRightRows()
	return t.cases, nil
}

// addWrongRows adds the simplest wrong call that can be found, then the examples and some of the
// showcase, then simple calls with other results.
func (t *table) addWrongRows(ctx context.Context) error {
	wrong := t.hunter.wrong
	if len(wrong) == 0 {
		return nil
	}
	examples, showcase, rest := t.hunter.splitBySection(wrong)
	if err := t.addWrong(ctx, wrong[:1], t.shrunk); err != nil {
		return err
	}
	if err := t.addWrong(ctx, examples, t.hunter.confirm); err != nil {
		return err
	}
	showcase = chooseVaried(showcase, wrongRows-1, maps.Clone(t.uses))
	if err := t.addWrong(ctx, showcase, t.hunter.confirm); err != nil {
		return err
	}
	rest = chooseVaried(rest, wrongRows-len(t.cases), maps.Clone(t.uses))
	return t.addWrong(ctx, rest, t.shrunk)
}

func (t *table) shrunk(ctx context.Context, wrong trial) (evidence, error) {
	return t.hunter.confirmAndShrink(ctx, wrong, t.uses)
}

// addWrong adds a row for what examine makes of each trial, unless the table has that input already.
func (t *table) addWrong(
	ctx context.Context, trials []trial, examine func(context.Context, trial) (evidence, error),
) error {
	for _, wrong := range trials {
		if t.shown[wrong.input] {
			continue
		}
		found, err := examine(ctx, wrong)
		if err != nil {
			return err
		}
		if t.shown[found.input] {
			continue
		}
		t.shown[found.input] = true
		t.uses[found.expected]++
		t.cases = append(t.cases, found.asCase(t.hunter.problem.Puzzle))
	}
	return nil
}

func (t *table) addRightRows() {
	examples, showcase, rest := t.hunter.splitBySection(t.hunter.right)
	showcase = chooseVaried(showcase, rightRows, t.uses)
	rest = chooseVaried(rest, rightRows-len(showcase), t.uses)
	for _, right := range slices.Concat(examples, showcase, rest) {
		if !t.shown[right.input] {
			t.cases = append(t.cases, t.hunter.problem.Puzzle.NewCase(right.input, right.expected, right.value))
		}
	}
}

// splitBySection takes trials that are in the corpus's order.
func (h *hunter) splitBySection(trials []trial) (examples, showcase, rest []trial) {
	countBefore := func(index int) int {
		count, _ := slices.BinarySearchFunc(trials, index, func(t trial, index int) int { return t.index - index })
		return count
	}
	endOfExamples := countBefore(h.corpus.Examples)
	endOfShowcase := countBefore(h.corpus.endOfShowcase())
	return trials[:endOfExamples], trials[endOfExamples:endOfShowcase], trials[endOfShowcase:]
}
