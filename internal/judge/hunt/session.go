package hunt

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"os"
	"sync/atomic"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/judge/hunt/trace"
	"quarry/internal/problem/puzzle"
	"quarry/internal/sandbox"
)

const (
	// pipeRoom is how many bytes of inputs may wait for a harness without holding up the host.
	pipeRoom = 32 << 10
	// maxSessionDeaths is how many processes a session may lose.
	maxSessionDeaths = 4
)

// session is for calls that depend on the results of earlier ones. Where a runner would start a process
// for each batch, it keeps one. It does not tell failures apart, so no verdict may rest on it.
type session struct {
	runner *runner // has the program, its limits and its budget
	// sessionProcess is nil before the first call, and after a death.
	*sessionProcess
	deaths int
	// isOver means that no more calls can be made.
	isOver bool
}

type sessionProcess struct {
	inputs, replies *sandbox.Channel
	reader          *bufio.Reader
	content         []byte // of the last reply
	steps           atomic.Int64
	isAwaited       atomic.Bool
	unwanted        atomic.Bool

	ended chan struct{}
	usage sandbox.Usage
	err   error
}

// tracedCall is how one call of a session ended.
type tracedCall struct {
	callResult
	trace trace.Trace
}

// call returns the results of the inputs in order. They stop short if the session is over.
func (s *session) call(ctx context.Context, inputs []string) ([]tracedCall, error) {
	calls := make([]tracedCall, 0, len(inputs))
	for len(calls) < len(inputs) && !s.isOver {
		if s.sessionProcess == nil {
			if err := s.start(ctx); err != nil {
				return nil, err
			}
			continue
		}
		for range s.send(inputs[len(calls):]) {
			call, alive := s.receiveCall()
			calls = append(calls, call)
			if alive {
				continue
			}
			s.deaths++
			s.isOver = s.deaths == maxSessionDeaths
			if err := s.close(); err != nil {
				return nil, err
			}
			break
		}
	}
	return calls, nil
}

// start ends the session if the budget is spent, or the program does not get as far as its first call.
func (s *session) start(ctx context.Context) error {
	r := s.runner
	r.box.GiveWay()
	spec := r.spec
	spec.Limits.CPU = r.budget - r.cpu
	spec.Limits.Wall = 2*r.budget + startAllowance - r.wall
	if spec.Limits.CPU <= 0 || spec.Limits.Wall <= 0 {
		s.isOver = true
		return nil
	}
	p, err := newSessionProcess()
	if err != nil {
		return err
	}
	s.sessionProcess = p
	spec.Argv = r.command()
	spec.Pipes = [2]*os.File{p.inputs.Read, p.replies.Write}
	spec.Stop = p.unwanted.Load
	limit := r.callLimit + startAllowance
	spec.Pace = &sandbox.Pace{CPU: limit, Wall: 2 * limit, Steps: p.countSteps}
	go func() {
		defer close(p.ended)
		p.usage, p.err = r.box.Run(ctx, spec)
		p.replies.End()
		_, _ = io.Copy(io.Discard, p.inputs.Read) // so that the host is not left writing
	}()

	if kind, _ := p.receiveReply(); kind != harness.Ready {
		s.isOver = true
		return s.close()
	}
	return nil
}

func newSessionProcess() (*sessionProcess, error) {
	inputs, err := sandbox.NewChannel()
	if err != nil {
		return nil, err
	}
	replies, err := sandbox.NewChannel()
	if err != nil {
		inputs.Close()
		return nil, err
	}
	if err := replies.Write.Chmod(0o622); err != nil { // Java and C# open it again.
		inputs.Close()
		replies.Close()
		return nil, err
	}
	reader := bufio.NewReaderSize(replies.Read, 64<<10)
	return &sessionProcess{inputs: inputs, replies: replies, reader: reader, ended: make(chan struct{})}, nil
}

// close ends the process, if there is one. Its error means that the host failed.
func (s *session) close() error {
	p := s.sessionProcess
	if p == nil {
		return nil
	}
	s.sessionProcess = nil
	p.unwanted.Store(true)
	p.inputs.End()
	<-p.ended
	p.inputs.Close()
	p.replies.Close()
	s.runner.cpu += p.usage.CPU
	s.runner.wall += p.usage.Wall
	if p.err == nil && p.usage.WasStarved() {
		return errHostBusy
	}
	return p.err
}

// countSteps goes up with each reply, and all the while that none is awaited, so that waiting is not timed.
func (p *sessionProcess) countSteps() int {
	if !p.isAwaited.Load() {
		p.steps.Add(1)
	}
	return int(p.steps.Load())
}

// send writes the first input, and as many more as the pipe has room for. It returns how many it wrote.
func (p *sessionProcess) send(inputs []string) int {
	framed := appendFrame(nil, inputs[0])
	count := 1
	for ; count < len(inputs) && len(framed)+lengthSize+len(inputs[count]) <= pipeRoom; count++ {
		framed = appendFrame(framed, inputs[count])
	}
	_, _ = p.inputs.Write.Write(framed) // If it fails, the replies end early.
	return count
}

// receiveCall reports false if the call was the end of the process.
func (p *sessionProcess) receiveCall() (call tracedCall, alive bool) {
	kind, report := p.receiveReply()
	call.trace = report
	switch kind {
	case harness.Returned:
		call.value = string(p.content)
	case harness.Invalid:
		call.invalid = true
	case harness.Threw:
		call.callResult = failedCall(puzzle.Crashed, harnessMessage(string(p.content)))
	default:
		call.callResult = failedCall(puzzle.Crashed, i18n.Say("hunt.call_did_not_return"))
		call.fatal = true
	}
	return call, !call.fatal
}

// receiveReply reads a reply, and the trace that may come before it.
func (p *sessionProcess) receiveReply() (kind byte, report trace.Trace) {
	p.isAwaited.Store(true)
	defer p.isAwaited.Store(false)
	kind = p.receiveFrame()
	if kind == harness.Trace {
		report = trace.Parse(p.content)
		kind = p.receiveFrame()
	}
	p.steps.Add(1)
	return kind, report
}

// receiveFrame returns 0 at the end of the replies, and for one that is too large.
func (p *sessionProcess) receiveFrame() (kind byte) {
	var head [replyHeadSize]byte
	if _, err := io.ReadFull(p.reader, head[:]); err != nil {
		return 0
	}
	size := int(binary.LittleEndian.Uint32(head[1:]))
	if unit.Bytes(size) > maxResult {
		return 0
	}
	if size > cap(p.content) {
		p.content = make([]byte, size)
	}
	p.content = p.content[:size]
	if _, err := io.ReadFull(p.reader, p.content); err != nil {
		return 0
	}
	return head[0]
}
