package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"quarry/internal/app"
	"quarry/internal/hunt/harness"
	"quarry/internal/i18n"
	"quarry/internal/puzzle"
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
	Try      *submissionPage // the one that the editor holds, if any
	Known    []puzzle.Row
	Probe    *store.Trial
	Asked    []string // the probe form's state
	Failures []string
}

// addPuzzle completes a puzzle's page: the editor has the last try, or else the language's starter.
func (s *Site) addPuzzle(v *visit, page *problemPage) (err error) {
	panel := &puzzlePanel{Spec: page.Content.Puzzle, Try: page.earlier, Asked: make([]string, len(page.Content.Puzzle.Params))}
	_, panel.Clue = i18n.Pick(v.locale, panel.Spec.Clues)
	if page.Puzzle = panel; len(page.Options) > 0 {
		option := page.option(page.Language)
		page.Language, page.Source = option.ID, cmp.Or(page.Source, harness.Starter(option.Syntax, panel.Spec))
	}
	var shown []puzzle.Case
	if panel.Try != nil && panel.Try.Report != nil {
		shown = panel.Try.Report.Cases
	}
	if id := v.Query("probe"); id != "" {
		probe, err := s.app.Trial(v.ctx, v.caller, store.ProbeTrial, id)
		if err != nil {
			return err
		}
		for i, arg := range probe.Request.Args[:min(len(probe.Request.Args), len(panel.Asked))] {
			panel.Asked[i] = puzzle.Format(panel.Spec.Params[i].Type, arg)
		}
		panel.Probe = &probe
	}
	if page.Waiting = panel.Try != nil && panel.Try.Status != store.Done || panel.Probe != nil && panel.Probe.Status != store.Done; page.Waiting {
		v.Header("Refresh", "1")
	}
	if panel.Known, err = s.app.KnownRows(v.ctx, v.caller, page.Problem, shown); err == nil {
		panel.Failures, err = s.app.SecretFailures(v.ctx, page.Problem)
	}
	return err
}

func (s *Site) probe(v *visit) error {
	page, err := s.problemPage(v)
	if err != nil {
		return err
	}
	asked := v.PostFormArray("arg")
	args := make([]json.RawMessage, len(asked))
	for i, text := range asked {
		args[i] = json.RawMessage(text)
		if spec := page.Content.Puzzle; spec != nil && i < len(spec.Params) && !strings.HasPrefix(text, `"`) &&
			(spec.Params[i].Type == puzzle.String || spec.Params[i].Type == puzzle.Char) {
			args[i], _ = json.Marshal(text) // a lone string needs no quotes
		}
	}
	trial, refusal := s.app.Probe(v.ctx, v.caller, page.Slug, page.ContestSlug(), args)
	if refusal == nil {
		return v.goTo(page.Path("probe", app.FormatID(trial.ID), "language", v.PostForm("language")))
	} else if app.Explain(refusal).Kind != app.Invalid {
		return refusal
	}
	if err := s.fillProblemPage(v, page); err != nil {
		return err
	}
	copy(page.Puzzle.Asked, asked)
	return s.refuse(v, refusal, page.template(), page.Title, page)
}

func (s *Site) stress(v *visit) error {
	trial, err := s.app.Stress(v.ctx, v.caller, v.Param("id"))
	if err != nil {
		return err
	}
	return v.goTo(fmt.Sprintf("/submissions/%d", trial.SubmissionID))
}
