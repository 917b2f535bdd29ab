package judge

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

const (
	// validatorOutput is the least that a validator may write.
	validatorOutput = 64 * unit.MiB
	messageKept     = 1 << 10
	// transcriptFile is what a testlib interactor writes for its checker.
	transcriptFile = "transcript"
)

// A validator gets a test's files as descriptors.
const (
	inputPath  = "/dev/fd/3"
	answerPath = "/dev/fd/4"
	outputPath = "/dev/fd/5"
)

var feedbackFiles = []string{"judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt"}

// Decision is a validator's on one output.
type Decision struct {
	// Accepted may be with less than the full score.
	Accepted             bool
	Message, TeamMessage string
	credits              credits
	usage                sandbox.Usage
}

// Passes reports whether the output would pass a test of a pass-fail problem.
func (d Decision) Passes() bool { return d.Accepted && d.credits.areFull(fullScore.Rat()) }

// then adds the decision of a program that looked at the output after this one accepted it.
func (d Decision) then(next Decision) Decision {
	next.credits = slices.Concat(d.credits, next.credits)
	next.Message = strings.TrimSpace(next.Message + "\n" + d.Message)
	next.TeamMessage = strings.TrimSpace(d.TeamMessage + "\n" + next.TeamMessage)
	return next
}

// validator is a checker or an interactor, in the container beside the contestant's.
type validator struct {
	problem.Program
	compiled *lang.Program
	box      *sandbox.Box
	limits   problem.Limits
	scale    problem.Scale
}

func (s *Slot) validator(ctx context.Context, p *problem.Problem, program problem.Program) (*validator, error) {
	compiled, err := s.CompileSetterProgram(ctx, program)
	if err != nil {
		return nil, err
	}
	box, err := s.Neighbour()
	if err != nil {
		return nil, err
	}
	return &validator{Program: program, compiled: compiled, box: box, limits: p.Limits, scale: p.Secret.Scale}, nil
}

// spec runs the validator with the arguments of its protocol.
func (v *validator) spec(test problem.Test, input, answer *os.File, testlibArgs ...string) (sandbox.Spec, error) {
	output := max(validatorOutput, v.limits.ValidatorOutput)
	spec, err := v.compiled.Load(v.box, v.limits.ValidatorTime, v.limits.ValidatorMemory, output)
	if err != nil {
		return spec, err
	}
	args := slices.Concat([]string{inputPath, answerPath, sandbox.OutDir + "/"}, test.ValidatorArgs)
	if v.Protocol == problem.Testlib {
		args = testlibArgs
	}
	spec.Argv = slices.Concat(spec.Argv, args)
	spec.Files = []*os.File{input, answer}
	return spec, nil
}

// run reads the validator's decision from how it ends. If it breaks its protocol, the error is a
// *result.FaultError. transcript, which may be nil, is given that file.
func (v *validator) run(ctx context.Context, spec sandbox.Spec, test problem.Test, transcript io.Writer) (Decision, error) {
	shown, whole := &textenc.Excerpt{Keep: messageKept}, &textenc.Excerpt{Keep: testlibKept}
	feedback := map[string]string{}
	spec.Stderr = io.MultiWriter(shown, whole)
	spec.Collect = collectFeedback(feedback, transcript)
	usage, err := v.box.Run(ctx, spec)
	if err != nil {
		return Decision{}, err
	} else if usage.WasStarved() {
		return Decision{}, errHostBusy
	}
	d := Decision{
		Message:     strings.TrimSpace(feedback["judgemessage.txt"] + "\n" + shown.String()),
		TeamMessage: feedback["teammessage.txt"],
		usage:       usage,
	}
	var complaint string
	switch {
	case usage.Exceeded != "" || usage.Signal != 0:
		complaint = usage.Outcome().String()
	case v.Protocol == problem.Testlib:
		complaint = v.decideByTestlib(&d, whole.String())
	default:
		complaint = v.decideByFormat(&d, feedback)
	}
	if complaint != "" {
		return d, result.FaultTempProse(v.Path, "%s", strings.TrimSpace("on test "+test.Name+" it "+complaint+"\n"+d.Message))
	}
	return d, nil
}

func collectFeedback(feedback map[string]string, transcript io.Writer) func(string, unit.Bytes, io.Reader) error {
	return func(name string, _ unit.Bytes, content io.Reader) error {
		if name == transcriptFile && transcript != nil {
			_, err := io.Copy(transcript, content)
			return err
		} else if !slices.Contains(feedbackFiles, name) {
			return nil
		}
		text := &textenc.Excerpt{Keep: messageKept}
		_, err := io.Copy(text, content)
		feedback[name] = strings.TrimSpace(text.String())
		return err
	}
}

// decideByFormat completes the decision, or says how the validator broke the package format's protocol.
func (v *validator) decideByFormat(d *Decision, feedback map[string]string) (complaint string) {
	if status := d.usage.ExitCode; status != 42 && status != 43 {
		return d.usage.Outcome().String() + ", and must exit with 42 to accept or 43 to refuse"
	}
	d.Accepted = d.usage.ExitCode == 42
	text, hasPoints := feedback["score.txt"]
	share, hasShare := feedback["score_multiplier.txt"]
	if !hasPoints && !hasShare {
		return ""
	}
	scale := problem.Points
	if hasShare {
		text, scale = share, problem.Share
	}
	number, ok := unit.ParseDecimal(text)
	if !ok || hasPoints && hasShare || hasShare && (number.Sign() < 0 || number.Cmp(one) > 0) {
		return "must write at most one of score.txt, with a number, and score_multiplier.txt, with one from 0 to 1"
	}
	d.credits = credits{{giver: v.Path, number: number, scale: scale}}
	return ""
}

// decideByTestlib completes the decision, or says how the program failed.
func (v *validator) decideByTestlib(d *Decision, stderr string) (complaint string) {
	got, complaint := readTestlib(d.usage.ExitCode, stderr)
	switch {
	case complaint != "":
		return d.usage.Outcome().String() + complaint
	case got.kind == saysOK:
		d.Accepted = true
	case got.kind == saysPartial || got.kind == saysPoints:
		d.Accepted = got.number == nil || got.number.Sign() > 0
		d.credits = credits{{
			giver:       v.Path,
			testlib:     true,
			number:      got.number,
			scale:       v.scale,
			saysPartial: got.kind == saysPartial,
		}}
	}
	return ""
}
