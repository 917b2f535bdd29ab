package judge

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
)

// outputChecker decides whether an output is right. It is the built-in comparer, or a problem's own
// programs, each of which is called by its convention.
type outputChecker interface {
	// check decides on a whole output. If a program of the setter's fails, the error is a *result.FaultError.
	check(ctx context.Context, test openTest, output *os.File) (Decision, error)
}

// streamingChecker can also check an output as it is written, which saves storing it.
type streamingChecker interface {
	outputChecker
	receive(test openTest) pendingOutput
}

// pendingOutput is written one output, and then has its checker decide on it.
type pendingOutput interface {
	io.WriteCloser
	decide(ctx context.Context) (Decision, error)
}

// Decision is a checker's or an interactor's on one output.
type Decision struct {
	// Accepted may be with less than the full score.
	Accepted    bool
	Message     string // for staff
	TeamMessage string // for the contestant
	credits     credits
	cpu         time.Duration // that the setter's program took
}

// Passes reports whether the output would pass a test of a pass-fail problem.
func (d Decision) Passes() bool {
	return d.Accepted && (len(d.credits) == 0 || d.credits.areFull(fullScore.Rat()))
}

// isRightFor takes part of the score as enough in a scored problem, where the test's group has the last word.
func (d Decision) isRightFor(p *problem.Problem) bool { return d.Passes() || d.Accepted && p.Scored }

// then adds the decision of a program that looked at the output after this one accepted it.
func (d Decision) then(next Decision) Decision {
	next.credits = slices.Concat(d.credits, next.credits)
	next.Message = strings.TrimSpace(next.Message + "\n" + d.Message)
	next.TeamMessage = strings.TrimSpace(d.TeamMessage + "\n" + next.TeamMessage)
	return next
}

// CheckBlob decides on an output that is in the cache.
func (s *Slot) CheckBlob(ctx context.Context, c Checker, test problem.Test, output blob.ID) (Decision, error) {
	s.GiveWay()
	opened, err := s.openTest(ctx, test)
	if err != nil {
		return Decision{}, err
	}
	defer opened.close()
	file, err := s.Data.Open(ctx, output)
	if err != nil {
		return Decision{}, err
	}
	defer file.Close()
	return c.orComparer().check(ctx, opened, file)
}

// receiveOutput returns the place to write an output for a checker. Close it after use.
func (s *Slot) receiveOutput(checker outputChecker, test openTest) (pendingOutput, error) {
	if streaming, ok := checker.(streamingChecker); ok {
		return streaming.receive(test), nil
	}
	file, err := s.Data.Scratch()
	if err != nil {
		return nil, err
	}
	return &storedOutput{File: file, checker: checker, test: test}, nil
}

// storedOutput keeps an output on disk, for a checker that runs once the program has ended.
type storedOutput struct {
	*os.File
	checker outputChecker
	test    openTest
}

func (o *storedOutput) decide(ctx context.Context) (Decision, error) {
	// The sandbox hands over a descriptor that can only read with no copy.
	readOnly, err := os.Open(fmt.Sprint("/proc/self/fd/", o.Fd()))
	if err != nil {
		return Decision{}, err
	}
	defer readOnly.Close()
	return o.checker.check(ctx, o.test, readOnly)
}
