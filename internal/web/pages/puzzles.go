package pages

import (
	"encoding/json"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem/puzzle"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// table is what the template of that name is given: a try's cases, or bare rows.
type table struct {
	view
	Spec  *puzzle.Spec
	Cases []puzzle.Case
	Tried bool
}

func (v view) Cases(spec *puzzle.Spec, cases []puzzle.Case) table {
	return table{view: v, Spec: spec, Cases: cases, Tried: true}
}

func (v view) Rows(spec *puzzle.Spec, rows []puzzle.Row) table {
	t := table{view: v, Spec: spec}
	for _, row := range rows {
		t.Cases = append(t.Cases, puzzle.Case{Row: row})
	}
	return t
}

// maxGridLines keeps a long list from making its row of the table taller than the screen.
const maxGridLines = 14

// puzzleCell is a value in a table. A list of strings or of lists has a line per item, as a grid should.
func puzzleCell(row puzzle.Row, name string, t puzzle.Type, value json.RawMessage) string {
	oneLine := row.Show(name, t, value)
	if t.Depth() < 2 || row.IsCut(name) {
		return oneLine
	}
	var items []json.RawMessage
	if err := json.Unmarshal(value, &items); err != nil || len(items) < 2 || len(items) > maxGridLines {
		return oneLine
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
		from := puzzle.Format(p.Type, puzzle.JSON(p.Type, bounds[0]))
		to := puzzle.Format(p.Type, puzzle.JSON(p.Type, bounds[1]))
		parts = append(parts, v.T("puzzle.range", "From", from, "To", to))
	}
	if p.Alphabet == puzzle.Printable {
		parts = append(parts, v.T("puzzle.printable"))
	} else if p.Alphabet != "" {
		parts = append(parts, v.T("puzzle.alphabet", "Characters", p.Alphabet))
	}
	return parts
}

// puzzlePanel takes the place of a statement in a workspace.
type puzzlePanel struct {
	Spec     *puzzle.Spec
	Clue     string
	Known    []puzzle.Row
	Probe    *store.Trial
	Asked    []string // the probe form's state
	Failures []string
	Hints    *hintPanel // nil if its setter wrote none
}

func (s *Server) addPuzzlePanel(v *visit, w *workspace) error {
	var shown []puzzle.Case // in the result beside it
	if w.Try != nil && w.Try.Report != nil {
		shown = w.Try.Report.Cases
	}
	known, err := s.site.Problems.KnownRows(v.ctx, w.Problem, shown)
	if err != nil {
		return err
	}
	failures, err := s.site.Problems.SecretFailures(v.ctx, w.Problem)
	if err != nil {
		return err
	}
	spec := w.Content.Puzzle
	_, clue := i18n.Pick(v.locale, spec.Clues)
	w.Puzzle = &puzzlePanel{
		Spec:     spec,
		Clue:     clue,
		Known:    known,
		Asked:    make([]string, len(spec.Params)),
		Failures: failures,
	}
	if err := s.addHintPanel(v, w); err != nil {
		return err
	}
	if id := v.Query("probe"); id != "" {
		return s.addProbe(v, w.Puzzle, httpx.ParseID(id))
	}
	return nil
}

func (s *Server) addProbe(v *visit, panel *puzzlePanel, id int64) error {
	probe, err := s.site.Trials.Get(v.ctx, v.actor, store.ProbeTrial, id)
	if err != nil {
		return err
	}
	panel.Probe = &probe
	// The query may name a probe of another puzzle, which has more parameters.
	for i := range min(len(probe.Request.Args), len(panel.Asked)) {
		panel.Asked[i] = puzzle.Format(panel.Spec.Params[i].Type, probe.Request.Args[i])
	}
	if probe.Status != store.Done {
		v.waiting = true
	}
	return nil
}

func (s *Server) probe(v *visit) error {
	w, err := s.newWorkspace(v)
	if err != nil {
		return err
	}
	typed := v.PostFormArray("arg")
	trial, err := s.site.Trials.Probe(v.ctx, v.actor, w.Slug, w.ContestSlug(), typedArgs(w.Content.Puzzle, typed))
	if refusal.Is(err, refusal.KindInvalid) {
		return s.refuseProbe(v, w, typed, err)
	}
	if err != nil {
		return err
	}
	return v.redirect(w.Path("probe", httpx.FormatID(trial.ID)) + "#probe")
}

// typedArgs makes JSON of a form's fields, in which a lone string needs no quotes. spec may be nil.
func typedArgs(spec *puzzle.Spec, typed []string) []json.RawMessage {
	takesText := func(i int) bool {
		if spec == nil || i >= len(spec.Params) {
			return false
		}
		return spec.Params[i].Type == puzzle.String || spec.Params[i].Type == puzzle.Char
	}
	args := make([]json.RawMessage, len(typed))
	for i, text := range typed {
		args[i] = json.RawMessage(text)
		if takesText(i) && !strings.HasPrefix(text, `"`) {
			args[i], _ = json.Marshal(text) // any string can be marshalled
		}
	}
	return args
}

// refuseProbe shows the workspace again, with what was typed.
func (s *Server) refuseProbe(v *visit, w *workspace, typed []string, reason error) error {
	if err := s.fillWorkspace(v, w); err != nil {
		return err
	}
	copy(w.Puzzle.Asked, typed)
	v.waiting = false // a reload would lose what was typed
	return s.showRefused(v, reason, "workspace", w.Title(v.locale), w)
}
