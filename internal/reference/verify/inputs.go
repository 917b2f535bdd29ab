package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// maxInvalid inputs are reported per validator.
const maxInvalid = 10

type inputValidator struct {
	problem.Source
	program *lang.Program
	testlib bool // it exits with 0 for a valid input, where the format's own exit with 42
	refused int
	seen    map[string]string
}

func (c *checker) validateInputs(ctx context.Context) error {
	var validators []*inputValidator
	for _, source := range c.InputValidators {
		c.progress(0, 1, result.Say("reference.compiling", "path", source.Path))
		v, err := c.inputValidator(ctx, source)
		if reference.Lacking(err) {
			c.warnings.AddTempProse(source.Path, "skipped: %v", err)
		} else if err == nil {
			validators = append(validators, v)
		} else if err := c.faults.Absorb(err); err != nil {
			return err
		}
	}
	tests := slices.Concat(c.Tests, c.ValidOutputs, c.InvalidOutputs)
	for i, test := range tests {
		c.progress(i, len(tests), result.Say("verify.validating_test", "test", test.Name))
		for _, v := range validators {
			if c.Inputs[test.Name] == "" || v.refused >= maxInvalid {
				continue
			}
			complaint, err := c.complaint(ctx, v, test, c.Inputs[test.Name])
			if err != nil {
				return err
			} else if complaint != "" {
				v.refused++
				c.faults.AddTempProse(cmp.Or(test.InputFile, test.Generator+" ("+test.Name+")"), "is refused by %s, which %s", v.Path, complaint)
			}
		}
	}
	if len(validators) < len(c.InputValidators) {
		if len(c.InvalidInputs) > 0 {
			c.warnings.AddTempProse("data/invalid_input", "is not checked, since not every input validator could be run")
		}
		return nil
	}
	return c.checkInvalidInputs(ctx, validators)
}

// checkInvalidInputs takes the files as they are, since what is wrong with one may be its line ends.
func (c *checker) checkInvalidInputs(ctx context.Context, validators []*inputValidator) error {
	for _, test := range c.InvalidInputs {
		input, err := reference.Copy(c.slot.Data, c.FS, test.InputFile)
		complaint := ""
		for i := 0; i < len(validators) && complaint == "" && err == nil; i++ {
			complaint, err = c.complaint(ctx, validators[i], test, input)
		}
		if err == nil && complaint == "" {
			c.faults.AddTempProse(test.InputFile, "is meant to be invalid, but no input validator refuses it")
		} else if err := c.faults.Absorb(err); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) inputValidator(ctx context.Context, source problem.Source) (*inputValidator, error) {
	_, program, err := reference.CompileValidator(ctx, c.slot, c.Package, source)
	if err != nil {
		return nil, err
	}
	files, err := c.ReadProgram(source)
	if err != nil {
		return nil, err
	}
	return &inputValidator{Source: source, program: program, testlib: files.UsesTestlib(), seen: map[string]string{}}, nil
}

// complaint returns "" for a valid input.
func (c *checker) complaint(ctx context.Context, v *inputValidator, test problem.TestSource, input blob.ID) (string, error) {
	args := test.InputArguments(v.Source)
	key := fmt.Sprintf("%s %q", input, args)
	if complaint, known := v.seen[key]; known {
		return complaint, nil
	}
	spec, err := v.program.Load(c.slot.Box, problem.MaxTime, 2*unit.GiB, 64*unit.MiB)
	if err != nil {
		return "", err
	}
	if spec.Stdin, err = c.slot.Data.Open(ctx, input); err != nil {
		return "", err
	}
	defer spec.Stdin.Close()
	said := &textenc.Excerpt{Keep: 300}
	spec.Argv, spec.Stdout, spec.Stderr = slices.Concat(spec.Argv, args), said, said
	usage, err := c.slot.Run(ctx, spec)
	switch err := cmp.Or(err, c.slot.Data.Vouch(input, spec.Stdin)); {
	case err != nil:
		return "", err
	case usage.WasStarved():
		return "", errors.New("the host is too busy to validate inputs")
	case usage.Exceeded == sandbox.CPULimit || usage.Exceeded == sandbox.WallLimit:
		v.refused = maxInvalid
	case usage.Exceeded == "" && (usage.ExitCode == 42 || v.testlib && usage.OK()):
		v.seen[key] = ""
		return "", nil
	}
	valid := 42
	if v.testlib {
		valid = 0
	}
	v.seen[key] = strings.TrimSpace(fmt.Sprintf("%s (a valid input gets %d)\n%s", usage.Outcome(), valid, said))
	return v.seen[key], nil
}
