package puzzle

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Row is an input and the secret's result, as a player is shown them.
type Row struct {
	Args     []json.RawMessage `json:"args" nullable:"false"`
	Expected json.RawMessage   `json:"expected"`
	// Cut names what was too large to show whole: parameters, "expected" and "actual".
	Cut []string `json:"cut,omitempty" doc:"The parameters, and expected or actual, of which only the start is given."`
}

// Case is a row with what the player's function did.
type Case struct {
	Row
	Actual json.RawMessage `json:"actual,omitempty"`
	Match  bool            `json:"match"`
	// Error stands in place of Actual.
	Error     string      `json:"error,omitempty"`
	ErrorKind Failure     `json:"error_kind,omitempty" enum:"crash,time,budget,memory,output"`
	WrongType bool        `json:"wrong_type,omitempty" doc:"The result is not of the return type, or is an int beyond 32 bits."`
	First     *Difference `json:"first_difference,omitempty" doc:"Given for a result that was cut."`
	// NeedsEarlierCalls is the mark of state that a program keeps between calls.
	NeedsEarlierCalls bool   `json:"needs_earlier_calls,omitempty" doc:"The call was right when it was the first of a process."`
	Printed           string `json:"printed,omitempty" doc:"What the program printed during a failing call."`
}

// Failure is why a call gave no result.
type Failure string

// The failures.
const (
	Crashed     Failure = "crash"
	OutOfTime   Failure = "time"
	OutOfBudget Failure = "budget"
	OutOfMemory Failure = "memory"
	TooLarge    Failure = "output"
)

// Difference is where two results part. A side that has ended there is absent.
type Difference struct {
	Path     []int           `json:"path" nullable:"false" doc:"Indexes into arrays, and last the byte at which strings are shown from."`
	Expected json.RawMessage `json:"expected,omitempty"`
	Actual   json.RawMessage `json:"actual,omitempty"`
}

// excerpt returns as much of a value as is shown, and notes the name if that is not all of it.
func (r *Row) excerpt(name string, t Type, v Value) json.RawMessage {
	text, cut := excerpt(t, v)
	if cut {
		r.Cut = append(r.Cut, name)
	}
	return text
}

// NewRow takes wire forms.
func (s *Spec) NewRow(input, expected string) Row {
	r := s.Arguments(input)
	want, _ := s.Result(expected)
	r.Expected = r.excerpt("expected", s.Returns, want)
	return r
}

// Arguments is a row with no result.
func (s *Spec) Arguments(input string) Row {
	var r Row
	args, _ := Decode(input) // We encoded it ourselves.
	for i, arg := range args {
		text := r.excerpt(s.Params[i].Name, s.Params[i].Type, arg)
		r.Args = append(r.Args, text)
	}
	return r
}

// NewCase takes wire forms.
func (s *Spec) NewCase(input, expected, actual string) Case {
	got, conforms := s.Result(actual)
	c := Case{
		Row:       s.NewRow(input, expected),
		Match:     s.Matches(expected, actual),
		WrongType: !conforms,
	}
	c.Actual = c.excerpt("actual", s.Returns, got)
	// The difference may lie in the part that is not shown.
	if !c.Match && (c.IsCut("expected") || c.IsCut("actual")) {
		want, _ := s.Result(expected)
		c.First = s.difference(want, got)
	}
	return c
}

func (s *Spec) difference(want, got Value) *Difference {
	found, _ := s.firstDifference(want, got)
	found = found.withinLongStrings()
	return &Difference{
		Path:     append([]int{}, found.path...), // In JSON it must not be null.
		Expected: s.excerptOfSide(found.want),
		Actual:   s.excerptOfSide(found.got),
	}
}

// withinLongStrings moves on to the byte at which two strings part, if either is too long to show.
func (m mismatch) withinLongStrings() mismatch {
	want, wantsString := m.want.(string)
	got, gotString := m.got.(string)
	if !wantsString || !gotString || max(len(want), len(got)) <= shownSize {
		return m
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	return mismatch{path: append(m.path, same), want: want[same:], got: got[same:]}
}

func (s *Spec) excerptOfSide(v Value) json.RawMessage {
	if _, ended := v.(missing); ended {
		return nil
	}
	text, _ := excerpt(s.Returns, v)
	return text
}

// IsCut reports whether only the start of a parameter, "expected" or "actual" is given.
func (r Row) IsCut(name string) bool { return slices.Contains(r.Cut, name) }

// Show is Format for a part of the row, with a mark where it is cut.
func (r Row) Show(name string, t Type, text json.RawMessage) string {
	if r.IsCut(name) {
		return Format(t, text) + "…"
	}
	return Format(t, text)
}

// Call writes a row's input as a call.
func (s *Spec) Call(r Row) string {
	args := make([]string, len(r.Args))
	for i, arg := range r.Args {
		args[i] = r.Show(s.Params[i].Name, s.Params[i].Type, arg)
	}
	return "Puzzle(" + strings.Join(args, ", ") + ")"
}

// Describe is Call for an input in wire form.
func (s *Spec) Describe(input string) string { return s.Call(s.Arguments(input)) }

// Place writes the path as indexes.
func (d *Difference) Place() string {
	return strings.ReplaceAll(fmt.Sprint(d.Path), " ", "][")
}

// Side formats Expected or Actual, with a dash for a result that has ended.
func (d *Difference) Side(spec *Spec, text json.RawMessage) string {
	if text == nil {
		return "–"
	}
	return Format(spec.Returns, text)
}
