package pages

import (
	"encoding/json"
	"strings"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/problem/puzzle"
	"quarry/internal/store"
)

// table is what the template of that name is given: a try's cases, or bare rows.
type table struct {
	view
	Spec  *puzzle.Spec
	Cases []puzzle.Case
	Tried bool
}

func (v view) Cases(spec *puzzle.Spec, cases []puzzle.Case) table { return table{v, spec, cases, true} }

func (v view) Rows(spec *puzzle.Spec, rows []puzzle.Row) table {
	t := table{view: v, Spec: spec}
	for _, row := range rows {
		t.Cases = append(t.Cases, puzzle.Case{Row: row})
	}
	return t
}

// cell is a value in a table. A list of strings or of lists has a line per item, as a grid should.
func cell(row puzzle.Row, name string, t puzzle.Type, value json.RawMessage) string {
	text := row.Show(name, t, value)
	var items []json.RawMessage
	if t.Depth() < 2 || json.Unmarshal(value, &items) != nil || len(items) < 2 || len(items) > 14 || row.IsCut(name) {
		return text
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = puzzle.Format(t, item)
	}
	return "[" + strings.Join(lines, ",\n ") + "]"
}

// Bounds words the bounds of a parameter.
func (v view) Bounds(p puzzle.Param) (parts []string) {
	if p.Type.Depth() > 0 {
		parts = append(parts, v.T("puzzle.length", "From", p.Length[0], "To", p.Length[1]))
	}
	if p.Type.Depth() > 1 {
		parts = append(parts, v.T("puzzle.inner_length", "From", p.InnerLength[0], "To", p.InnerLength[1]))
	}
	if bounds := p.Range(); bounds != nil {
		number := func(i int) string { return puzzle.Format(p.Type, puzzle.JSON(p.Type, bounds[i])) }
		parts = append(parts, v.T("puzzle.range", "From", number(0), "To", number(1)))
	}
	if p.Alphabet == puzzle.Printable {
		parts = append(parts, v.T("puzzle.printable"))
	} else if p.Alphabet != "" {
		parts = append(parts, v.T("puzzle.alphabet", "Characters", p.Alphabet))
	}
	return parts
}

type puzzlePanel struct {
	Spec     *puzzle.Spec
	Clue     string
	Known    []puzzle.Row
	Probe    *store.Trial
	Asked    []string // the probe form's state
	Failures []string
}

func (s *Site) addPuzzle(v *visit, w *workspace) (err error) {
	panel := &puzzlePanel{Spec: w.Content.Puzzle, Asked: make([]string, len(w.Content.Puzzle.Params))}
	_, panel.Clue = i18n.Pick(v.locale, panel.Spec.Clues)
	var shown []puzzle.Case
	if w.Puzzle = panel; w.Try != nil && w.Try.Report != nil {
		shown = w.Try.Report.Cases
	}
	if id := v.Query("probe"); id != "" {
		probe, err := s.app.Trial(v.ctx, v.caller, store.ProbeTrial, id)
		if err != nil {
			return err
		}
		for i, arg := range probe.Request.Args[:min(len(probe.Request.Args), len(panel.Asked))] {
			panel.Asked[i] = puzzle.Format(panel.Spec.Params[i].Type, arg)
		}
		panel.Probe, v.waiting = &probe, v.waiting || probe.Status != store.Done
	}
	if panel.Known, err = s.app.KnownRows(v.ctx, v.caller, w.Problem, shown); err == nil {
		panel.Failures, err = s.app.SecretFailures(v.ctx, w.Problem)
	}
	return err
}

func (s *Site) probe(v *visit) error {
	w, err := s.newWorkspace(v)
	if err != nil {
		return err
	}
	asked := v.PostFormArray("arg")
	args := make([]json.RawMessage, len(asked))
	for i, text := range asked {
		args[i] = json.RawMessage(text)
		if spec := w.Content.Puzzle; spec != nil && i < len(spec.Params) && !strings.HasPrefix(text, `"`) &&
			(spec.Params[i].Type == puzzle.String || spec.Params[i].Type == puzzle.Char) {
			args[i], _ = json.Marshal(text) // a lone string needs no quotes
		}
	}
	trial, refusal := s.app.Probe(v.ctx, v.caller, w.Slug, w.ContestSlug(), args)
	if refusal == nil {
		return v.goTo(w.Path("probe", trial.ID) + "#probe")
	} else if app.Explain(refusal).Kind != app.Invalid {
		return refusal
	}
	if err := s.fill(v, w); err != nil {
		return err
	}
	copy(w.Puzzle.Asked, asked)
	v.waiting = false
	return s.refuse(v, refusal, "workspace", w.Title, w)
}
