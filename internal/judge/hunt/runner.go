package hunt

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

const (
	maxResult  = 4 * unit.MiB
	maxMessage = 500
	// startAllowance is added to the time limit for starting a process, which is not a call.
	startAllowance = time.Second
	// maxStalls is how often a call may run out of time after earlier ones, as a full heap makes it,
	// and be given a fresh process.
	maxStalls = 8
)

var (
	errHostBusy       = errors.New("the host is too busy to time a program")
	errWrongSignature = errors.New("the function has another signature")
)

// callResult is how one call ended.
type callResult struct {
	failure puzzle.Failure // or "" if it returned
	text    string         // the value in wire form, or what went wrong
	fatal   bool           // the failure ended the process
	first   bool           // of its process
	// These are a secret's.
	invalid  bool
	coverage string
}

// runner calls one program on batches of inputs. Its box must hold nothing else meanwhile.
type runner struct {
	box     *sandbox.Box
	program *lang.Program
	spec    sandbox.Spec
	limit   time.Duration // per call
	mode    string        // a secret's

	budget     time.Duration
	cpu, wall  time.Duration // spent of the budget
	peak       unit.Bytes
	stalls     int
	starvation int
	// printed, if set, is given all that the program prints, and the program is left to end itself.
	printed *textenc.Excerpt
}

func newRunner(box *sandbox.Box, program *lang.Program, limit time.Duration, memory unit.Bytes) (r *runner, err error) {
	r = &runner{box: box, program: program, limit: limit}
	r.spec, err = program.Load(box, 0, memory, maxResult)
	r.spec.Limits.Output = math.MaxInt64 // printing costs only time
	return r, err
}

// allow starts a new budget.
func (r *runner) allow(budget time.Duration) { r.budget, r.cpu, r.wall, r.stalls = budget, 0, 0, 0 }

// run hands each input's result to take, in order, until take returns false. It starts one process,
// and another only where that one dies. It stops after a result that is out of budget.
func (r *runner) run(ctx context.Context, inputs []string, take func(i int, res callResult) bool) error {
	framed, starts := frame(inputs)
	for next := 0; next < len(inputs); {
		start, wanted := next, true
		p := &process{runner: r, take: func(res callResult) bool {
			res.first = next == start
			wanted = take(next, res)
			next++
			return wanted
		}}
		death, err := p.run(ctx, framed[starts[start]:], len(inputs)-start)
		if err != nil {
			return err
		}
		if death.failure != "" && !r.forgives(death, next > start) {
			death.fatal = true
			p.take(death)
			wanted = wanted && p.ready && death.failure != puzzle.OutOfBudget
		}
		if !wanted {
			break
		}
	}
	return nil
}

// frame returns inputs as a harness reads them, and where each starts.
func frame(inputs []string) (framed []byte, starts []int) {
	size := 0
	for _, input := range inputs {
		starts, size = append(starts, size), size+4+len(input)
	}
	framed = make([]byte, 0, size)
	for _, input := range inputs {
		framed = append(binary.LittleEndian.AppendUint32(framed, uint32(len(input))), input...)
	}
	return framed, starts
}

// forgives reports whether a call that ended its process may be the victim of the calls before it.
func (r *runner) forgives(death callResult, hadEarlierCalls bool) bool {
	if death.failure == puzzle.OutOfTime && hadEarlierCalls {
		r.stalls++
		return r.stalls <= maxStalls
	}
	return death.failure == puzzle.OutOfMemory && hadEarlierCalls
}

// process is one run of a harness. As a writer it takes the harness's replies.
type process struct {
	*runner
	take     func(callResult) bool
	pace     sandbox.Pace
	pending  []byte
	coverage string
	ready    bool
	answered int
	left     int        // calls whose results are still wanted
	death    callResult // as the harness reported it
}

// run returns the failure of the call during which the process died, if it did and was to blame.
func (p *process) run(ctx context.Context, framed []byte, calls int) (callResult, error) {
	outOfBudget := callResult{failure: puzzle.OutOfBudget, text: fmt.Sprintf("the calls together passed their budget of %v", p.budget)}
	spec := p.spec
	spec.Limits.CPU, spec.Limits.Wall = p.budget-p.cpu, 2*p.budget+startAllowance-p.wall
	if spec.Limits.CPU <= 0 || spec.Limits.Wall <= 0 {
		return outOfBudget, nil
	}
	stderr, stdout := &textenc.Excerpt{Keep: 2 << 10}, "/dev/null"
	if p.printed != nil {
		stderr, stdout = p.printed, "&2"
	}
	spec.Argv = slices.Concat([]string{"/bin/sh", "-c", `exec "$@" 3>&1 4<&0 </dev/null >` + stdout, "sh"}, spec.Argv, strings.Fields(p.mode))
	spec.Input, p.left, p.pace.Steps = framed, calls, func() int { return p.answered }
	p.setPace(p.limit + startAllowance)
	spec.Pace, spec.Stdout, spec.Stderr = &p.pace, p, stderr
	usage, err := p.box.Run(ctx, spec)
	if err != nil {
		return callResult{}, err
	}
	p.cpu, p.peak = p.cpu+usage.CPU, max(p.peak, usage.Memory)
	if usage.WasStarved() && p.left > 0 {
		if p.starvation++; p.starvation >= 3 {
			return callResult{}, errHostBusy
		}
		return callResult{}, nil
	}
	p.wall += usage.Wall
	when := ""
	if !p.ready {
		when = "before the first call, "
	}
	switch {
	case p.left == 0 || p.death.failure != "":
		return p.death, nil
	case usage.Exceeded == sandbox.MemoryLimit || usage.Exceeded == "" && p.program.RanOutOfMemory(stderr.String()):
		return callResult{failure: puzzle.OutOfMemory, text: when + "the program passed its memory limit"}, nil
	case usage.Exceeded == sandbox.FileSizeLimit:
		return callResult{failure: puzzle.TooLarge, text: when + "the program " + usage.Outcome().String()}, nil
	case usage.CPU >= spec.Limits.CPU || usage.Wall >= spec.Limits.Wall:
		return outOfBudget, nil
	case usage.Exceeded != "":
		return callResult{failure: puzzle.OutOfTime, text: fmt.Sprintf("%sthe program passed its time limit of %v", when, p.limit)}, nil
	}
	return callResult{failure: puzzle.Crashed, text: when + "the program " + usage.Outcome().String()}, nil
}

// setPace leaves the margin within which a classic test would be run again.
func (p *process) setPace(limit time.Duration) {
	p.pace.CPU = limit * 115 / 100
	p.pace.Wall = 2*p.pace.CPU + time.Second
}

func (p *process) Write(data []byte) (int, error) {
	p.pending = append(p.pending, data...)
	rest := p.pending
	for len(rest) >= 5 {
		end := 5 + int(binary.LittleEndian.Uint32(rest[1:]))
		if unit.Bytes(end) > maxResult {
			p.death = callResult{failure: puzzle.TooLarge, text: "the result is larger than " + maxResult.String()}
			return 0, sandbox.ErrEnough
		} else if end > len(rest) {
			break
		}
		if err := p.receive(rest[0], string(rest[5:end])); err != nil {
			return 0, err
		}
		rest = rest[end:]
	}
	if len(rest) < len(p.pending) {
		p.pending = append(p.pending[:0], rest...)
	}
	return len(data), nil
}

func (p *process) receive(kind byte, content string) error {
	res := callResult{text: content, coverage: p.coverage}
	switch {
	case p.left == 0:
		return sandbox.ErrEnough
	case !p.ready && kind == harness.WrongSignature:
		return errWrongSignature
	case !p.ready && kind == harness.Ready:
		p.ready = true
		p.answered++
		p.setPace(p.limit)
		return nil
	case p.ready && kind == harness.Returned:
	case p.ready && kind == harness.Threw:
		res.failure, res.text = puzzle.Crashed, message(content)
	case p.ready && kind == harness.OutOfMemory:
		p.death = callResult{failure: puzzle.OutOfMemory, text: message(content)}
		return sandbox.ErrEnough
	case p.mode != "" && kind == harness.Invalid:
		res.invalid = true
	case p.mode != "" && kind == harness.Coverage:
		p.coverage = content
		return nil
	default:
		p.death = callResult{failure: puzzle.Crashed, text: "the program wrote to file descriptor 3, which carries its results"}
		return sandbox.ErrEnough
	}
	p.answered, p.left, p.coverage = p.answered+1, p.left-1, ""
	if !p.take(res) {
		p.left = 0
	}
	if p.left == 0 && p.printed == nil {
		return sandbox.ErrEnough
	}
	return nil
}

func message(text string) string {
	if len(text) > maxMessage {
		text = text[:maxMessage] + "…"
	}
	return textenc.Printable(text)
}
