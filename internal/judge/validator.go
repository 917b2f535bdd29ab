package judge

import (
	"context"
	"io"
	"math/big"
	"os"
	"slices"
	"strings"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

const (
	validatorOutput = 64 * unit.MiB
	messageKept     = 1 << 10
	// transcriptFile is what a testlib interactor writes for its checker.
	transcriptFile = "transcript"
)

// credit is what a validator said that an output is worth, if anything.
type credit struct {
	points, share *big.Rat
	giver         string
	testlib       bool
}

func (c credit) given() bool   { return c.points != nil || c.share != nil }
func (c credit) partial() bool { return c.share != nil && c.share.Cmp(big.NewRat(1, 1)) < 0 }

// Decision is a validator's on one output.
type Decision struct {
	Accepted             bool
	Message, TeamMessage string
	credit               credit
	usage                sandbox.Usage
}

// validator is a checker or an interactor, in the container beside the contestant's.
type validator struct {
	problem.Program
	compiled *lang.Program
	box      *sandbox.Box
	limits   problem.Limits
}

func (s *Slot) validator(ctx context.Context, p *problem.Problem, program problem.Program) (v *validator, err error) {
	v = &validator{Program: program, limits: p.Limits}
	if v.compiled, err = s.Setters(ctx, program); err == nil {
		v.box, err = s.Neighbour()
	}
	return v, err
}

// spec runs the validator with a test's input and answer as descriptors 3 and 4.
func (v *validator) spec(test problem.Test, input, answer *os.File, testlibArgs ...string) (sandbox.Spec, error) {
	spec, err := v.compiled.Load(v.box, v.limits.ValidatorTime, v.limits.ValidatorMemory, validatorOutput)
	args := slices.Concat([]string{"/dev/fd/3", "/dev/fd/4", sandbox.OutDir + "/"}, test.ValidatorArgs)
	if v.Protocol == problem.Testlib {
		args = testlibArgs
	}
	spec.Argv, spec.Files = slices.Concat(spec.Argv, args), []*os.File{input, answer}
	return spec, err
}

// run reads the validator's decision from how it ends. If it breaks its protocol, the error is a
// *problem.FaultError. transcript, which may be nil, is given that file.
func (v *validator) run(ctx context.Context, spec sandbox.Spec, test problem.Test, transcript io.Writer) (d Decision, err error) {
	stderr, feedback := &textenc.Excerpt{Keep: messageKept}, map[string]string{}
	spec.Stderr = stderr
	spec.Collect = func(name string, _ unit.Bytes, content io.Reader) error {
		if name == transcriptFile && transcript != nil {
			_, err := io.Copy(transcript, content)
			return err
		} else if !strings.HasSuffix(name, ".txt") || len(feedback) > 20 {
			return nil
		}
		text := &textenc.Excerpt{Keep: messageKept}
		_, err := io.Copy(text, content)
		feedback[name] = strings.TrimSpace(text.String())
		return err
	}
	if d.usage, err = v.box.Run(ctx, spec); err != nil {
		return d, err
	} else if d.usage.WasStarved() {
		return d, errHostBusy
	}
	d.Message, d.TeamMessage = strings.TrimSpace(feedback["judgemessage.txt"]+"\n"+stderr.String()), feedback["teammessage.txt"]
	d.credit = credit{giver: v.Path, testlib: v.Protocol == problem.Testlib}
	broken := func(what string) (Decision, error) {
		return d, problem.Fault(v.Path, "%s", strings.TrimSpace("on test "+test.Name+" it "+what+"\n"+d.Message))
	}
	status := d.usage.ExitCode
	switch {
	case d.usage.Exceeded != "" || d.usage.Signal != 0:
		return broken(d.usage.Outcome())
	case v.Protocol == problem.Testlib:
		if !d.readTestlib(status) {
			return broken(d.usage.Outcome() + ", which is how testlib reports a failure of its own")
		}
	case status != 42 && status != 43:
		return broken(d.usage.Outcome() + ", and must exit with 42 to accept or 43 to refuse")
	default:
		if d.Accepted = status == 42; !d.readScore(feedback) {
			return broken("must write at most one of score.txt, with a number, and score_multiplier.txt, with one from 0 to 1")
		}
	}
	return d, nil
}

func isShare(r *big.Rat) bool { return r.Sign() >= 0 && r.Cmp(big.NewRat(1, 1)) <= 0 }

func (d *Decision) readScore(feedback map[string]string) (ok bool) {
	points, hasPoints := feedback["score.txt"]
	share, hasShare := feedback["score_multiplier.txt"]
	if hasPoints {
		d.credit.points, ok = unit.ParseDecimal(points)
		return ok && !hasShare
	} else if hasShare {
		d.credit.share, ok = unit.ParseDecimal(share)
		return ok && isShare(d.credit.share)
	}
	return true
}

// readTestlib takes points of up to 1 as a share of the test's worth.
func (d *Decision) readTestlib(status int) bool {
	if d.Accepted = status == 0 || status == 7; status != 7 {
		return slices.Contains([]int{0, 1, 2, 4, 8}, status)
	}
	_, after, _ := strings.Cut(d.Message, "points ")
	points, ok := unit.ParseDecimal(append(strings.Fields(after), "")[0])
	if ok && isShare(points) {
		d.credit.share, d.Accepted = points, points.Sign() > 0
	} else {
		d.credit.points = points
	}
	return ok
}

// Checker decides on outputs by a problem's own programs.
type Checker []*validator

// Checker returns none for a problem whose outputs are compared as tokens.
func (s *Slot) Checker(ctx context.Context, p *problem.Problem) (c Checker, err error) {
	for _, program := range p.Secret.Checkers {
		v, err := s.validator(ctx, p, program)
		if err != nil {
			return nil, err
		}
		c = append(c, v)
	}
	return c, nil
}

// Check returns the first refusal, or else the last acceptance.
func (c Checker) Check(ctx context.Context, test problem.Test, input, answer, output *os.File) (d Decision, err error) {
	for _, v := range c {
		spec, err := v.spec(test, input, answer, "/dev/fd/3", "/dev/fd/5", "/dev/fd/4")
		if err != nil {
			return d, err
		}
		if v.Protocol == problem.Testlib {
			spec.Files = append(spec.Files, output)
		} else {
			spec.Stdin = output
		}
		if d, err = v.run(ctx, spec, test, nil); err != nil || !d.Accepted {
			return d, err
		}
	}
	return d, nil
}
