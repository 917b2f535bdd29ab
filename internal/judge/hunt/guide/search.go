// Package guide searches for inputs that make a program do what no input has yet: find the two sides of a
// comparison equal. A fault that random inputs miss is behind such a comparison, or beside it.
//
// The search knows the program only by traces. It takes a goal (goal.go) and an input that came near to it,
// and makes an attempt (attempt.go). That sees the input as a row of integers, and the gap between the
// comparison's sides as an unknown function of them. It finds the directions in which to move without
// breaking the equalities that lead to the comparison (directions.go), and then tries in turn to close the gap
//
//   - as a linear function, perhaps to a modulus (linear.go);
//   - by secant steps and bisection along each direction (line.go);
//   - as a polynomial (polynomial.go), or one to a modulus (residue.go);
//   - as a product (factors.go), or a sum of few choices (choices.go);
//   - bit by bit (bits.go);
//   - along an earlier equality that is not linear (curve.go);
//   - by random changes, which alone can alter a length (climb.go).
//
// All its work is counted and none is timed, so the same traces lead to the same inputs.
package guide

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"quarry/internal/judge/hunt/draw"
	"quarry/internal/judge/hunt/trace"
)

// Work is counted in comparisons reported.
const (
	workPerCall   = 40
	stepsPerWork  = 4
	bytesPerWork  = 9
	bytesPerLook  = 512    // of an input that may be known already
	maxCallWork   = 25_000 // A table that the first call builds must not end the search.
	maxWork       = 400_000
	maxSurveyWork = 200_000
	// A program whose calls are long is allowed this many times its survey's work, on top of maxWork.
	surveysOfWork = 3
	surveyBatch   = 20
)

// Call is the outcome of one input.
type Call struct {
	Made       bool // false if the input is not valid
	Trace      trace.Trace
	ResultSize int // in bytes
}

// CallFunc calls the program on each of some inputs, which are in wire form.
type CallFunc func(ctx context.Context, inputs []string) ([]Call, error)

// ErrStop is how a CallFunc ends a search that has not failed.
var ErrStop = errors.New("stop searching")

// Search calls a program on the starting inputs, which must be valid, and then on inputs of its own.
func Search(ctx context.Context, space *draw.Space, random *rand.Rand, starting []string, call CallFunc) error {
	s := &search{
		space:    space,
		random:   random,
		call:     func(inputs []string) ([]Call, error) { return call(ctx, inputs) },
		runs:     map[string]*run{},
		progress: newProgress(),
		workLeft: maxSurveyWork,
	}
	for batch := range slices.Chunk(starting, surveyBatch) {
		s.try(batch...)
	}
	s.workLeft = maxWork + surveysOfWork*(maxSurveyWork-s.workLeft)
	s.progress.endSurvey()
	for !s.isOver() {
		g := s.progress.nextGoal()
		if g == nil {
			break
		}
		s.pursue(g)
	}
	if errors.Is(s.err, ErrStop) {
		return nil
	}
	return s.err
}

type search struct {
	space    *draw.Space
	random   *rand.Rand
	call     func([]string) ([]Call, error)
	runs     map[string]*run // by input; nil for one that is not valid
	progress *progress
	calls    int
	workLeft int
	// err is the first error of call. After it, as when the work is spent, no input reaches anything.
	err error
}

func (s *search) isOver() bool { return s.err != nil || s.workLeft <= 0 }

// try returns each input's run, and calls the program on those that are new.
func (s *search) try(inputs ...string) []*run {
	var fresh []string
	for _, input := range inputs {
		s.workLeft -= 1 + len(input)/bytesPerLook
		if _, known := s.runs[input]; !known && !slices.Contains(fresh, input) {
			fresh = append(fresh, input)
		}
	}
	if len(fresh) > 0 && !s.isOver() {
		var calls []Call
		calls, s.err = s.call(fresh)
		for i, call := range calls {
			s.record(fresh[i], call)
		}
	}
	runs := make([]*run, len(inputs))
	for i, input := range inputs {
		runs[i] = s.runs[input]
		if runs[i] != nil { // Even a run that is known takes time to read.
			s.workLeft -= len(runs[i].comparisons) / shortTrace
		}
	}
	return runs
}

func (s *search) record(input string, call Call) {
	s.calls++
	s.workLeft -= workPerCall + (len(input)+call.ResultSize)/bytesPerWork
	s.runs[input] = nil
	if !call.Made {
		return
	}
	s.workLeft -= len(call.Trace.Comparisons) + int(min(call.Trace.Steps/stepsPerWork, maxCallWork))
	r := &run{input: input, comparisons: call.Trace.Comparisons}
	s.runs[input] = r
	s.progress.note(r)
}
