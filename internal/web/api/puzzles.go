package api

import (
	"encoding/json"
	"net/http"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/store"
)

// Puzzle is what a player is told of one.
type Puzzle struct {
	Signature string       `json:"signature"`
	Params    []Param      `json:"params" nullable:"false"`
	Returns   puzzle.Type  `json:"returns"`
	Clue      string       `json:"clue,omitempty"`
	Tolerance float64      `json:"tolerance" doc:"For doubles, absolute or relative."`
	BudgetMS  int64        `json:"budget_ms" doc:"CPU time for all calls together."`
	Probes    bool         `json:"probes" doc:"Whether you may ask for the result on your own input."`
	Examples  []puzzle.Row `json:"examples" nullable:"false"`
}

// Param is a parameter with its inclusive bounds.
type Param struct {
	Name        string          `json:"name"`
	Type        puzzle.Type     `json:"type"`
	Range       json.RawMessage `json:"range,omitempty"`
	Alphabet    string          `json:"alphabet,omitempty"`
	Length      []int           `json:"length,omitempty"`
	InnerLength []int           `json:"inner_length,omitempty"`
}

func newPuzzle(locale i18n.Locale, spec *puzzle.Spec) *Puzzle {
	if spec == nil {
		return nil
	}
	out := &Puzzle{
		Signature: spec.Signature(), Returns: spec.Returns, Tolerance: spec.Tolerance, BudgetMS: spec.Budget.Milliseconds(),
		Probes: spec.Probes, Examples: spec.Examples,
	}
	_, out.Clue = i18n.Pick(locale, spec.Clues)
	for _, p := range spec.Params {
		param := Param{Name: p.Name, Type: p.Type, Alphabet: p.Alphabet}
		if bounds := p.Range(); bounds != nil {
			param.Range = puzzle.JSON(p.Type, bounds)
		}
		if p.Type.Depth() > 0 {
			param.Length = p.Length[:]
		}
		if p.Type.Depth() > 1 {
			param.InnerLength = p.InnerLength[:]
		}
		out.Params = append(out.Params, param)
	}
	return out
}

// ProbeRequest is an input to a puzzle.
type ProbeRequest struct {
	Args []json.RawMessage `json:"args" doc:"A value per parameter. A long may be a string."`
}

// Trial is what probes and stress searches have in common.
type Trial struct {
	Receipt
	Error string `json:"error,omitempty" doc:"Present if we failed to answer."`
}

func newTrial(t store.Trial) Trial {
	out := Trial{Receipt: Receipt{app.FormatID(t.ID), t.Status}}
	if t.Result != nil {
		out.Error = t.Result.Error
	}
	return out
}

// Probe is the secret's result on an input, once it is done.
type Probe struct {
	Trial
	Args     []json.RawMessage `json:"args" nullable:"false"`
	Expected json.RawMessage   `json:"expected,omitempty"`
	Cut      bool              `json:"cut,omitempty" doc:"Only the start of the result is given."`
	Invalid  bool              `json:"invalid,omitempty" doc:"The puzzle is never given this input, so it has no result."`
}

func probeAnswer(t store.Trial, err error) (*answer[Probe], error) {
	out := Probe{Trial: newTrial(t), Args: t.Request.Args}
	if r := t.Result; r != nil && r.Row != nil {
		if out.Invalid = r.Invalid; !r.Invalid {
			out.Expected, out.Cut = r.Row.Expected, r.Row.IsCut("expected")
		}
	}
	return &answer[Probe]{out}, err
}

// StressSearch has the search's result once it is done.
type StressSearch struct {
	Trial
	Result *result.Stress `json:"result,omitempty"`
}

func stressAnswer(t store.Trial, err error) (*answer[StressSearch], error) {
	out := StressSearch{Trial: newTrial(t)}
	if t.Result != nil {
		out.Result = t.Result.Stress
	}
	return &answer[StressSearch]{out}, err
}

func (s server) registerPuzzles() {
	route(s, get("/problems/{slug}/rows", "list-rows"),
		func(r request, in *problemPath) (*answer[List[puzzle.Row]], error) {
			p, err := s.app.Problem(r.ctx, r.caller, in.Slug, in.Contest)
			if err != nil {
				return nil, err
			}
			rows, err := s.app.KnownRows(r.ctx, r.caller, p, nil)
			return &answer[List[puzzle.Row]]{List[puzzle.Row]{Items: rows}}, err
		})
	route(s, guarded(send(http.MethodPost, "/problems/{slug}/probes", "probe", http.StatusAccepted)),
		func(r request, in *struct {
			Slug    string `path:"slug"`
			Contest string `query:"contest"`
			Body    ProbeRequest
		},
		) (*answer[Probe], error) {
			return probeAnswer(s.app.Probe(r.ctx, r.caller, in.Slug, in.Contest, in.Body.Args))
		})
	route(s, guarded(get("/probes/{id}", "get-probe")),
		func(r request, in *idPath) (*answer[Probe], error) {
			return probeAnswer(s.app.Trial(r.ctx, r.caller, store.ProbeTrial, in.ID))
		})
	route(s, guarded(send(http.MethodPost, "/submissions/{id}/stress", "stress", http.StatusAccepted)),
		func(r request, in *idPath) (*answer[StressSearch], error) {
			return stressAnswer(s.app.Stress(r.ctx, r.caller, in.ID))
		})
	route(s, guarded(get("/submissions/{id}/stress", "get-stress")),
		func(r request, in *idPath) (*answer[StressSearch], error) {
			return stressAnswer(s.app.StressResult(r.ctx, r.caller, in.ID))
		})
}
