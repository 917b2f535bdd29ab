package judge

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// runner is how the program is run on a test, in one kind of problem. It records facts in the attempt,
// and leaves the verdict to the Tester.
//
// The spec that it is given starts the program within its limits, and takes its standard error. The
// runner adds the input and the output.
type runner interface {
	// run runs the program on one of the problem's tests, and has the output checked.
	run(ctx context.Context, spec sandbox.Spec, test openTest, a *attempt) error
	// runOwn runs the program on a contestant's own input, which no program of the setter's may see.
	runOwn(ctx context.Context, spec sandbox.Spec, input []byte, output io.Writer, a *attempt) error
}

// openTest is a test with its files open for reading.
type openTest struct {
	problem.Test
	input  *os.File
	answer *os.File
	source string // of the program that is judged, for a checker that reads it
	// feedback is what the validator keeps from pass to pass. It is nil unless the problem has several.
	feedback *feedbackFolder
}

func (s *Slot) openTest(ctx context.Context, test problem.Test) (openTest, error) {
	input, err := s.Data.Open(ctx, test.Input)
	if err != nil {
		return openTest{}, err
	}
	answer, err := s.Data.Open(ctx, test.Answer)
	if err != nil {
		input.Close()
		return openTest{}, err
	}
	return openTest{Test: test, input: input, answer: answer}, nil
}

// vouchFor fails if a test's files are damaged. Ask before heeding a checker's failure, which that may have
// caused, and which would be blamed on the setter.
func (s *Slot) vouchFor(test openTest) error {
	if err := s.Data.Vouch(test.Input, test.input); err != nil {
		return err
	}
	return s.Data.Vouch(test.Answer, test.answer)
}

func (t openTest) close() {
	t.input.Close()
	t.answer.Close()
}

// attempt holds the facts about one run on one test.
type attempt struct {
	sandbox.Usage
	timeLimit time.Duration // the problem's, without the margin that the run is given
	stdout    textenc.Excerpt
	stderr    textenc.Excerpt
	decision  Decision
	// refusedFirst means that an interactor refused the program before the program ended.
	refusedFirst bool
	// strayFile names a file that the program wrote, and that is not where the problem wants its output.
	strayFile string
	files     problem.Files // the problem's
	// onlySpacingDiffers means that a refused output is short, and has the answer's tokens.
	onlySpacingDiffers bool
	pass               int // of a multi-pass test, the last that was run
}

// deservesChecking reports whether the program ended well and in time. If not, its output cannot matter.
func (a *attempt) deservesChecking() bool { return a.OK() && a.CPU <= a.timeLimit }

func (a *attempt) printedBytes() unit.Bytes { return unit.Bytes(a.stdout.Total() + a.stderr.Total()) }

// measured returns a result that has only a verdict, the time and the memory.
func (a *attempt) measured(verdict result.Verdict) result.TestResult {
	return result.TestResult{
		Verdict:  verdict,
		TimeMS:   a.CPU.Round(time.Millisecond).Milliseconds(),
		MemoryKB: int64(a.Memory / unit.KiB),
	}
}

// describe adds how the program ended and what it printed to a result.
func (a *attempt) describe(test *result.TestResult) {
	test.Outcome = a.Outcome()
	test.Output = a.stdout.String()
	test.Stderr = a.stderr.String()
	test.Advice = a.adviseOnOutput(test.Output)
}

// noteSpacing looks at an output that has been refused. The excerpt of a long one matches nothing.
func (a *attempt) noteSpacing(answer io.Reader, options compare.Options) (err error) {
	if options.Layout == "" || a.decision.Accepted {
		return nil
	}
	printed := strings.NewReader(a.stdout.String())
	a.onlySpacingDiffers, err = compare.Streams(printed, answer, compare.Options{CaseSensitive: true})
	return err
}

// runOnStreams runs the program with its standard output going to output, and to the attempt's excerpt.
func (s *Slot) runOnStreams(ctx context.Context, spec sandbox.Spec, output io.Writer, a *attempt) error {
	spec.Stdout = io.MultiWriter(output, &a.stdout)
	usage, err := s.Run(ctx, spec)
	if err != nil {
		return err
	}
	a.Usage = usage
	return nil
}
