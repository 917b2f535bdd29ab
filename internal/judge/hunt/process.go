package hunt

import (
	"context"
	"encoding/binary"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

const (
	// replyHeadSize is that of a reply's kind and length.
	replyHeadSize = 1 + lengthSize
	maxMessage    = 500
	stderrKept    = 2 << 10
)

// process is one run of a harness. As a writer it takes the harness's replies.
type process struct {
	*runner
	take    takeFunc
	takeErr error
	first   int // the index of the first input that it was given
	next    int // the index of the input whose result comes next
	wanted  int // how many more results are wanted

	pace     sandbox.Pace
	steps    int        // that the pace has seen: the start, and each call
	ready    bool       // the harness has started
	pending  []byte     // the start of a reply
	coverage string     // of the call in progress
	death    callResult // as the harness reported it
}

// run returns the failure of the call during which the process died, if it did and was to blame.
func (p *process) run(ctx context.Context, framed []byte) (callResult, error) {
	p.box.GiveWay()
	spec := p.spec
	spec.Limits.CPU = p.budget - p.cpu
	spec.Limits.Wall = 2*p.budget + startAllowance - p.wall
	if spec.Limits.CPU <= 0 || spec.Limits.Wall <= 0 {
		return p.outOfBudget(), nil
	}
	stderr := p.printed
	if stderr == nil {
		stderr = &textenc.Excerpt{Keep: stderrKept}
	}
	p.pace.Steps = func() int { return p.steps }
	p.setPace(p.callLimit + startAllowance)
	spec.Argv = p.command()
	spec.Input = framed
	spec.Pace = &p.pace
	spec.Stdout = p
	spec.Stderr = stderr
	usage, err := p.box.Run(ctx, spec)
	if err != nil {
		return callResult{}, err
	}

	p.cpu += usage.CPU
	p.peakMemory = max(p.peakMemory, usage.Memory)
	if usage.WasStarved() && p.wanted > 0 {
		p.starvedRuns++
		if p.starvedRuns >= maxStarvedRuns {
			return callResult{}, errHostBusy
		}
		return callResult{}, nil
	}
	p.wall += usage.Wall
	if p.wanted == 0 || p.death.failure != "" {
		return p.death, nil
	}
	return p.explainDeath(usage, spec.Limits, stderr.String()), nil
}

// setPace leaves the margin within which a classic test would be run again.
func (p *process) setPace(limit time.Duration) {
	p.pace.CPU = limit * 115 / 100
	p.pace.Wall = 2*p.pace.CPU + time.Second
}

func (p *process) outOfBudget() callResult {
	return failedCall(puzzle.OutOfBudget, i18n.Say("hunt.budget_passed", "budget", p.budget))
}

// explainDeath is for a process that ended before its last reply, and did not say why.
func (p *process) explainDeath(usage sandbox.Usage, limits sandbox.Limits, stderr string) callResult {
	switch {
	case usage.Exceeded == sandbox.MemoryLimit || usage.Exceeded == "" && p.program.RanOutOfMemory(stderr):
		return p.died(puzzle.OutOfMemory, sandbox.Usage{Exceeded: sandbox.MemoryLimit}.Outcome())
	case usage.Exceeded == sandbox.FileSizeLimit:
		return p.died(puzzle.TooLarge, usage.Outcome())
	case usage.CPU >= limits.CPU || usage.Wall >= limits.Wall:
		return p.outOfBudget()
	case usage.Exceeded != "":
		return p.died(puzzle.OutOfTime, i18n.Say("hunt.call_too_slow", "limit", p.callLimit))
	}
	return p.died(puzzle.Crashed, usage.Outcome())
}

func (p *process) died(failure puzzle.Failure, outcome i18n.Message) callResult {
	cause := i18n.Say("result.program_ended", "outcome", outcome)
	if !p.ready {
		cause = i18n.Say("hunt.before_first_call", "cause", cause)
	}
	return failedCall(failure, cause)
}

// Write cuts the harness's output into replies.
func (p *process) Write(data []byte) (int, error) {
	p.pending = append(p.pending, data...)
	rest := p.pending
	for len(rest) >= replyHeadSize {
		end := replyHeadSize + int(binary.LittleEndian.Uint32(rest[1:]))
		if unit.Bytes(end) > maxResult {
			return 0, p.kill(puzzle.TooLarge, i18n.Say("hunt.result_too_large", "limit", maxResult))
		}
		if end > len(rest) {
			break
		}
		if err := p.receive(rest[0], string(rest[replyHeadSize:end])); err != nil {
			return 0, err
		}
		rest = rest[end:]
	}
	if len(rest) < len(p.pending) {
		p.pending = append(p.pending[:0], rest...)
	}
	return len(data), nil
}

// receive takes one reply. An error ends the process.
func (p *process) receive(kind byte, content string) error {
	isSecret := p.secretMode != ""
	switch {
	case p.wanted == 0:
		return sandbox.ErrEnough
	case !p.ready && kind == harness.WrongSignature:
		return errWrongSignature
	case !p.ready && kind == harness.Ready:
		p.ready = true
		p.steps++
		p.setPace(p.callLimit)
		return nil
	case p.ready && kind == harness.Returned:
		return p.finishCall(callResult{value: content})
	case p.ready && kind == harness.Threw:
		return p.finishCall(failedCall(puzzle.Crashed, harnessMessage(content)))
	case p.ready && kind == harness.OutOfMemory:
		return p.kill(puzzle.OutOfMemory, harnessMessage(content))
	case isSecret && kind == harness.Invalid:
		return p.finishCall(callResult{invalid: true})
	case isSecret && kind == harness.Coverage:
		p.coverage = content
		return nil
	}
	return p.kill(puzzle.Crashed, i18n.Say("hunt.wrote_to_results"))
}

func (p *process) finishCall(call callResult) error {
	call.coverage = p.coverage
	p.coverage = ""
	p.steps++
	p.wanted--
	p.deliver(call)
	if p.takeErr != nil {
		p.wanted = 0
	}
	if p.wanted == 0 && p.printed == nil {
		return sandbox.ErrEnough
	}
	return nil
}

// deliver hands over the result of the next input.
func (p *process) deliver(call callResult) {
	call.first = p.next == p.first
	p.takeErr = p.take(p.next, call)
	p.next++
}

// kill blames the call in progress, and returns the error that makes the sandbox end the process.
func (p *process) kill(failure puzzle.Failure, cause i18n.Message) error {
	p.death = failedCall(failure, cause)
	return sandbox.ErrEnough
}

// harnessMessage is what a program says of its own failure.
func harnessMessage(text string) i18n.Message { return i18n.Prose(clip(text)) }

// clip makes a program's text fit to store and to show.
func clip(text string) string {
	if len(text) > maxMessage {
		text = text[:maxMessage] + "…"
	}
	return textenc.Printable(text)
}
