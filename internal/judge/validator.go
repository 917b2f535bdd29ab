package judge

import (
	"context"
	"io"
	"os"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

const (
	// minValidatorOutput is what a validator may write, unless its package asks for more.
	minValidatorOutput = 64 * unit.MiB
	// messageKept is kept of each end of a validator's message.
	messageKept = 1 << 10
	// stderrKept is enough of each end of standard error for the longest message that testlib prints.
	stderrKept = 40 << 10
)

// These files are read from sandbox.OutDir, whatever the convention.
const (
	judgeMessageFile = "judgemessage.txt"
	teamMessageFile  = "teammessage.txt"
	// transcriptFile is what an interactor writes for its checker.
	transcriptFile = "transcript"
)

// validator is a setter's checker or interactor. It runs in the container beside the contestant's.
type validator struct {
	problem.Program
	convention convention
	compiled   *lang.Program
	box        *sandbox.Box
	limits     problem.Limits
	scale      problem.Scale
}

func (s *Slot) newValidator(ctx context.Context, p *problem.Problem, program problem.Program) (*validator, error) {
	convention, err := conventionOf(program)
	if err != nil {
		return nil, err
	}
	compiled, err := s.CompileSetterProgram(ctx, program)
	if err != nil {
		return nil, err
	}
	box, err := s.Neighbour()
	if err != nil {
		return nil, err
	}
	return &validator{
		Program:    program,
		convention: convention,
		compiled:   compiled,
		box:        box,
		limits:     p.Limits,
		scale:      p.Secret.Scale,
	}, nil
}

func validatorOutput(limits problem.Limits) unit.Bytes {
	return max(minValidatorOutput, limits.ValidatorOutput)
}

// check runs the validator as a checker.
func (v *validator) check(ctx context.Context, test openTest, output *os.File) (Decision, error) {
	spec, err := v.load(test)
	if err != nil {
		return Decision{}, err
	}
	spec = v.convention.callChecker(spec, test, output)
	return v.run(ctx, spec, test, io.Discard)
}

// load puts the validator in its container. The spec has the test's files open, and no arguments yet.
func (v *validator) load(test openTest) (sandbox.Spec, error) {
	program := v.compiled
	if test.feedback != nil {
		program = program.WithWorkFiles(test.feedback.lend())
	}
	spec, err := program.Load(v.box, v.limits.ValidatorTime, v.limits.ValidatorMemory, validatorOutput(v.limits))
	if err != nil {
		return sandbox.Spec{}, err
	}
	spec.Files = []*os.File{test.input, test.answer}
	return spec, nil
}

// run returns the validator's decision, and copies any transcript that it wrote. If it crashes or
// breaks its convention, the error is a *result.FaultError.
func (v *validator) run(
	ctx context.Context, spec sandbox.Spec, test openTest, transcript io.Writer,
) (Decision, error) {
	exit := validatorExit{
		program: v.Path,
		scale:   v.scale,
		args:    test.ValidatorArgs,
		stdout:  &textenc.Excerpt{Keep: messageKept},
		stderr:  &textenc.Excerpt{Keep: stderrKept},
		files:   map[string]string{},
	}
	shownStderr := &textenc.Excerpt{Keep: messageKept}
	spec.Stdout = exit.stdout
	spec.Stderr = io.MultiWriter(shownStderr, exit.stderr)
	spec.Collect = func(name string, _ unit.Bytes, content io.Reader) error {
		if name == transcriptFile {
			_, err := io.Copy(transcript, content)
			return err
		}
		return v.collectText(exit.files, name, content)
	}
	if test.feedback != nil {
		spec.Collect = test.feedback.keepBefore(spec.Collect)
	}
	usage, err := v.box.Run(ctx, spec)
	if err != nil {
		return Decision{}, err
	}
	if usage.WasStarved() {
		return Decision{}, errHostBusy
	}
	exit.Usage = usage

	message := strings.TrimSpace(exit.files[judgeMessageFile] + "\n" + shownStderr.String())
	decision, err := v.decide(exit)
	if err != nil {
		return Decision{}, v.fault(test.Name, err, message)
	}
	decision.Message = message
	decision.TeamMessage = exit.files[teamMessageFile]
	decision.cpu = usage.CPU
	return decision, nil
}

func (v *validator) decide(exit validatorExit) (Decision, error) {
	if lenient, ok := v.convention.(crashConvention); ok && exit.Signal != 0 && exit.Exceeded == "" {
		return lenient.decideAfterCrash(), nil
	}
	if exit.Exceeded != "" || exit.Signal != 0 {
		return Decision{}, exit.Outcome().AsError()
	}
	return v.convention.decide(exit)
}

// fault blames the validator for how it ended on a test, and quotes its own comment.
func (v *validator) fault(test string, complaint error, comment string) error {
	if comment == "" {
		return result.Fault(v.Path, i18n.Say("judge.checker_failed", "test", test, "complaint", complaint))
	}
	message := i18n.Say("judge.checker_failed_saying", "test", test, "complaint", complaint, "comment", comment)
	return result.Fault(v.Path, message)
}

// collectText keeps an excerpt of a file that the validator wrote, if anything will read it.
func (v *validator) collectText(files map[string]string, name string, content io.Reader) error {
	if name != judgeMessageFile && name != teamMessageFile && !v.convention.readsFile(name) {
		return nil
	}
	text := &textenc.Excerpt{Keep: messageKept}
	if _, err := io.Copy(text, content); err != nil {
		return err
	}
	files[name] = strings.TrimSpace(text.String())
	return nil
}
