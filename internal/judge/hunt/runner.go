package hunt

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

const (
	maxResult = 4 * unit.MiB
	// startAllowance is added to the time limit for starting a process, which is not a call.
	startAllowance = time.Second
	// maxStalls is how often a call may run out of time after earlier ones, as a full heap makes it,
	// and be given a fresh process.
	maxStalls = 8
	// maxStarvedRuns is how many processes may lose their time to other work on the host before we give up.
	maxStarvedRuns = 3
)

var (
	errHostBusy       = errors.New("the host is too busy to time a program")
	errWrongSignature = errors.New("the function has another signature")
	// errEnough is how a takeFunc ends a batch of calls whose results it has no more use for.
	errEnough = errors.New("enough calls")
)

// callResult is how one call ended.
type callResult struct {
	value   string         // in wire form, if the call returned
	failure puzzle.Failure // or "" if it returned
	cause   i18n.Message   // of the failure
	fatal   bool           // the failure ended the process
	first   bool           // it was the first call of its process
	// Only a secret's calls have these.
	invalid  bool // Valid refused the input
	coverage string
}

func failedCall(failure puzzle.Failure, cause i18n.Message) callResult {
	return callResult{failure: failure, cause: cause}
}

// takeFunc is given the result of the call on the input with this index. An error ends the batch, and
// is returned unless it is errEnough.
type takeFunc func(index int, call callResult) error

// runner calls one program on batches of inputs. Its box must hold nothing else meanwhile.
type runner struct {
	box       *sandbox.Box
	program   *lang.Program
	spec      sandbox.Spec
	callLimit time.Duration
	// secretMode is one of package harness's modes for a secret, and "" for a player.
	secretMode string
	// printed, if set, is given all that the program prints, and the program is left to end itself.
	printed *textenc.Excerpt

	budget time.Duration
	// These are what has been spent since the budget was started.
	cpu    time.Duration
	wall   time.Duration
	stalls int

	peakMemory  unit.Bytes
	starvedRuns int
}

func newRunner(box *sandbox.Box, program *lang.Program, callLimit time.Duration, memory unit.Bytes) (*runner, error) {
	spec, err := program.Load(box, 0, memory, maxResult)
	if err != nil {
		return nil, err
	}
	spec.Limits.Output = math.MaxInt64 // Printing costs only time.
	return &runner{box: box, program: program, spec: spec, callLimit: callLimit}, nil
}

// reload puts the program back into its box, which has held another.
func (r *runner) reload() error {
	_, err := r.program.Load(r.box, 0, 0, 0)
	return err
}

// command moves our pipes to the harness's descriptors, out of the way of the function's own streams.
func (r *runner) command() []string {
	stdout := "/dev/null"
	if r.printed != nil {
		stdout = "&2"
	}
	shell := []string{"/bin/sh", "-c", `exec "$@" 3>&1 4<&0 </dev/null >` + stdout, "sh"}
	return slices.Concat(shell, r.spec.Argv, strings.Fields(r.secretMode))
}

// startBudget sets the CPU time that all calls from here on may take together.
func (r *runner) startBudget(budget time.Duration) {
	r.budget = budget
	r.cpu = 0
	r.wall = 0
	r.stalls = 0
}

// run hands each input's result to take, in order. It starts one process, and another only where that
// one dies. It stops after a result that is out of budget, or a process that could not even start.
func (r *runner) run(ctx context.Context, inputs []string, take takeFunc) error {
	framed, offsets := frameInputs(inputs)
	for next := 0; next < len(inputs); {
		p := &process{runner: r, take: take, first: next, next: next, wanted: len(inputs) - next}
		death, err := p.run(ctx, framed[offsets[next]:])
		if err != nil {
			return err
		}
		hopeless := false
		if death.failure != "" && !r.forgives(death, p.next > p.first) {
			death.fatal = true
			p.deliver(death)
			hopeless = !p.ready || death.failure == puzzle.OutOfBudget
		}
		if errors.Is(p.takeErr, errEnough) {
			break
		}
		if p.takeErr != nil {
			return p.takeErr
		}
		if hopeless {
			break
		}
		next = p.next
	}
	return nil
}

// frameInputs returns inputs as a harness reads them, and where each starts.
func frameInputs(inputs []string) (framed []byte, offsets []int) {
	size := 0
	for _, input := range inputs {
		offsets = append(offsets, size)
		size += lengthSize + len(input)
	}
	framed = make([]byte, 0, size)
	for _, input := range inputs {
		framed = appendFrame(framed, input)
	}
	return framed, offsets
}

// forgives reports whether a call that ended its process may be the victim of the calls before it, and
// so should be made again in a fresh one.
func (r *runner) forgives(death callResult, hadEarlierCalls bool) bool {
	if !hadEarlierCalls {
		return false
	}
	if death.failure == puzzle.OutOfTime {
		r.stalls++
		return r.stalls <= maxStalls
	}
	return death.failure == puzzle.OutOfMemory
}
