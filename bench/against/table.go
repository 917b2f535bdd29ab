package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// allowedRatio is the most that a figure of this tree may cost, as a multiple of the other commit's.
const allowedRatio = 1.1

type side string

const (
	oldSide side = "old"
	newSide side = "new"
)

// table gathers the figures of every turn, in the order in which their rows first came.
type table struct {
	rows []*row
}

type row struct {
	label
	unit   string
	values map[side][]float64
}

func (t *table) add(s side, figures []figure) {
	for _, f := range figures {
		r := t.rowFor(f)
		r.values[s] = append(r.values[s], f.value)
	}
}

func (t *table) rowFor(f figure) *row {
	for _, r := range t.rows {
		if r.label == f.label && r.unit == f.unit {
			return r
		}
	}
	r := &row{label: f.label, unit: f.unit, values: map[side][]float64{}}
	t.rows = append(t.rows, r)
	return r
}

func (r *row) has(s side) bool { return len(r.values[s]) > 0 }

// best is a side's best turn. Other work on the machine can only make a turn worse.
func (r *row) best(s side) float64 {
	if r.unit == perSecond {
		return slices.Max(r.values[s])
	}
	return slices.Min(r.values[s])
}

// ratio is above 1 where this tree is worse, whatever the unit.
func (r *row) ratio() float64 {
	if r.unit == perSecond {
		return r.best(oldSide) / r.best(newSide)
	}
	return r.best(newSide) / r.best(oldSide)
}

// fails is also true for a row that this tree has lost, so that renaming one cannot hide it.
func (r *row) fails() bool {
	if !r.has(oldSide) {
		return false
	}
	return !r.has(newSide) || r.ratio() > allowedRatio
}

// describe gives a side's best turn, and how far apart its turns were.
func (r *row) describe(s side) string {
	if !r.has(s) {
		return "-\t"
	}
	spread := slices.Max(r.values[s])/slices.Min(r.values[s]) - 1
	return fmt.Sprintf("%s%s\t%.0f%%", strconv.FormatFloat(r.best(s), 'f', -1, 64), r.unit, 100*spread)
}

func (r *row) outcome() string {
	switch {
	case !r.has(oldSide):
		return "new"
	case !r.has(newSide):
		return "GONE"
	case r.fails():
		return fmt.Sprintf("%.2fx WORSE", r.ratio())
	}
	return fmt.Sprintf("%.2fx", r.ratio())
}

func (t *table) print(to io.Writer) {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "measure\tbeside\told\tspread\tnew\tspread\tcost")
	for _, r := range t.rows {
		cells := []string{r.measure, r.beside, r.describe(oldSide), r.describe(newSide), r.outcome()}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	w.Flush()
}

// check returns an error unless something was compared and nothing fails.
func (t *table) check() error {
	if !slices.ContainsFunc(t.rows, func(r *row) bool { return r.has(oldSide) }) {
		return errors.New("the other commit printed no figure to compare with")
	}
	failures := 0
	for _, r := range t.rows {
		if r.fails() {
			failures++
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d figures are gone, or more than a tenth worse", failures, len(t.rows))
	}
	return nil
}
