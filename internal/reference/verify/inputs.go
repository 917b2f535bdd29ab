package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/sandbox"
)

const (
	// maxRefusals is how many inputs a validator may refuse before it is no longer asked.
	maxRefusals = 10
	// validStatus is the exit status with which the format's validators accept an input.
	validStatus = 42
)

type inputValidator struct {
	problem.Source
	program *lang.Program
	testlib bool // It may also accept an input by exiting with 0.
	refused int
	hung    bool
	// refusals has what it said of each input with its arguments, so that it is not asked twice.
	refusals map[string]i18n.Message
}

func (v *verifier) validateInputs(ctx context.Context) error {
	validators, err := v.compileInputValidators(ctx)
	if err != nil {
		return err
	}
	tests := slices.Concat(v.Tests, v.ValidOutputs, v.InvalidOutputs)
	for i, test := range tests {
		v.progress(i, len(tests), i18n.Say("verify.validating_test", "test", test.Name))
		if err := v.checkValidInput(ctx, validators, test); err != nil {
			return err
		}
	}
	if len(validators) < len(v.InputValidators) {
		if len(v.InvalidInputs) > 0 {
			v.warnings.Add("data/invalid_input", i18n.Say("verify.invalid_input_unchecked"))
		}
		return nil
	}
	for _, test := range v.InvalidInputs {
		if err := v.faults.Absorb(v.checkInvalidInput(ctx, validators, test)); err != nil {
			return err
		}
	}
	return nil
}

// compileInputValidators returns those that can be run.
func (v *verifier) compileInputValidators(ctx context.Context) ([]*inputValidator, error) {
	var validators []*inputValidator
	for _, source := range v.InputValidators {
		v.progress(0, 1, i18n.Say("reference.compiling", "path", source.Path))
		validator, err := v.compileInputValidator(ctx, source)
		if err := v.skipOrAbsorb(source.Path, err); err != nil {
			return nil, err
		}
		if validator != nil {
			validators = append(validators, validator)
		}
	}
	return validators, nil
}

func (v *verifier) compileInputValidator(ctx context.Context, source problem.Source) (*inputValidator, error) {
	_, program, err := reference.CompileValidator(ctx, v.slot, v.Package, source)
	if err != nil {
		return nil, err
	}
	files, err := v.ReadProgram(source)
	if err != nil {
		return nil, err
	}
	return &inputValidator{
		Source:   source,
		program:  program,
		testlib:  files.UsesTestlib(),
		refusals: map[string]i18n.Message{},
	}, nil
}

// checkValidInput wants every validator to accept a test's input.
func (v *verifier) checkValidInput(ctx context.Context, validators []*inputValidator, test problem.TestSource) error {
	input := v.examined.Inputs[test.Name]
	if input == "" { // The build could not make it, and has said why.
		return nil
	}
	for _, validator := range validators {
		if validator.hung || validator.refused >= maxRefusals {
			continue
		}
		refusal, err := validator.refusal(ctx, v.slot, test, input)
		if err != nil {
			return err
		}
		if !refusal.IsZero() {
			validator.refused++
			file := cmp.Or(test.InputFile, test.Generator+" ("+test.Name+")")
			refused := i18n.Say("verify.input_refused", "validator", validator.Path, "refusal", refusal)
			v.findingsOnHelpers().Add(file, refused)
		}
	}
	return nil
}

// checkInvalidInput wants some validator to refuse an input. It takes the file as it is, since what is
// wrong with it may be its line ends.
func (v *verifier) checkInvalidInput(ctx context.Context, validators []*inputValidator, test problem.TestSource) error {
	input, err := reference.CopyFile(v.slot.Data, v.FS, test.InputFile)
	if err != nil {
		return err
	}
	for _, validator := range validators {
		refusal, err := validator.refusal(ctx, v.slot, test, input)
		if err != nil {
			return err
		}
		if !refusal.IsZero() {
			return nil
		}
	}
	v.faults.Add(test.InputFile, i18n.Say("verify.invalid_input_accepted"))
	return nil
}

// refusal says how the validator refused an input. It is empty for a valid one.
func (iv *inputValidator) refusal(
	ctx context.Context, slot *judge.Slot, test problem.TestSource, input blob.ID,
) (i18n.Message, error) {
	args := test.InputArguments(iv.Source)
	key := fmt.Sprintf("%s %q", input, args)
	if refusal, known := iv.refusals[key]; known {
		return refusal, nil
	}
	usage, printed, err := iv.run(ctx, slot, input, args)
	if err != nil {
		return i18n.Message{}, err
	}
	if usage.Exceeded == sandbox.CPULimit || usage.Exceeded == sandbox.WallLimit {
		iv.hung = true
	}
	iv.refusals[key] = iv.readEnding(usage, printed)
	return iv.refusals[key], nil
}

func (iv *inputValidator) run(
	ctx context.Context, slot *judge.Slot, input blob.ID, args []string,
) (usage sandbox.Usage, printed string, err error) {
	slot.GiveWay()
	spec, err := iv.program.Load(slot.Box, problem.MaxTime, 2*unit.GiB, 64*unit.MiB)
	if err != nil {
		return sandbox.Usage{}, "", err
	}
	spec.Stdin, err = slot.Data.Open(ctx, input)
	if err != nil {
		return sandbox.Usage{}, "", err
	}
	defer spec.Stdin.Close()
	output := &textenc.Excerpt{Keep: 300}
	spec.Argv = slices.Concat(spec.Argv, args)
	spec.Stdout = output
	spec.Stderr = output
	usage, err = slot.Run(ctx, spec)
	if err != nil {
		return sandbox.Usage{}, "", err
	}
	if err := slot.Data.Vouch(input, spec.Stdin); err != nil {
		return sandbox.Usage{}, "", err
	}
	if usage.WasStarved() {
		return sandbox.Usage{}, "", errors.New("the host is too busy to validate inputs")
	}
	return usage, output.String(), nil
}

// readEnding turns a run into a refusal, which is empty if the validator accepted the input.
func (iv *inputValidator) readEnding(usage sandbox.Usage, printed string) i18n.Message {
	if usage.Exceeded == "" && usage.ExitCode == validStatus {
		return i18n.Message{}
	}
	if iv.testlib && usage.OK() {
		return i18n.Message{}
	}
	wanted := validStatus
	if iv.testlib {
		wanted = 0
	}
	ending := i18n.Say("verify.refused_with_status", "outcome", usage.Outcome(), "status", wanted)
	return i18n.Join("\n", ending, i18n.Verbatim(strings.TrimRightFunc(printed, unicode.IsSpace)))
}
