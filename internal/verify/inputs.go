package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"quarry/internal/blob"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/sandbox"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

// maxInvalid inputs are reported per validator.
const maxInvalid = 10

type inputValidator struct {
	path    string
	program *lang.Program
	testlib bool // it exits with 0 for a valid input, where the format's own exit with 42
	refused int
	seen    map[string]string
}

func (c *checker) validateInputs(ctx context.Context) error {
	var validators []*inputValidator
	for _, source := range c.InputValidators {
		c.progress(0, 1, "compiling "+source.Path)
		v, err := c.inputValidator(ctx, source)
		if reference.Lacking(err) {
			c.warnings.Add(source.Path, "skipped: %v", err)
		} else if err == nil {
			validators = append(validators, v)
		} else if err := c.faults.Absorb(err); err != nil {
			return err
		}
	}
	for i, test := range c.Tests {
		c.progress(i, len(c.Tests), "validating test "+test.Name)
		for _, v := range validators {
			if c.Inputs[test.Name] == "" || v.refused >= maxInvalid {
				continue
			}
			complaint, err := c.complaint(ctx, v, test, c.Inputs[test.Name])
			if err != nil {
				return err
			} else if complaint != "" {
				v.refused++
				c.faults.Add(cmp.Or(test.InputFile, test.Generator+" ("+test.Name+")"), "is refused by %s, which %s", v.path, complaint)
			}
		}
	}
	if len(validators) < len(c.InputValidators) {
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
			c.faults.Add(test.InputFile, "is meant to be invalid, but no input validator refuses it")
		} else if err := c.faults.Absorb(err); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) inputValidator(ctx context.Context, source problem.Source) (*inputValidator, error) {
	stored, err := reference.Store(c.slot, c.Package, source)
	if err != nil {
		return nil, err
	}
	text, err := c.slot.Data.Text(ctx, stored.Sources)
	if err != nil {
		return nil, err
	}
	v := &inputValidator{path: source.Path, seen: map[string]string{}, testlib: strings.Contains(text, `testlib.h\"`)}
	v.program, err = c.slot.Setters(ctx, stored)
	return v, err
}

// complaint returns "" for a valid input.
func (c *checker) complaint(ctx context.Context, v *inputValidator, test problem.TestSource, input blob.ID) (string, error) {
	name := path.Base(v.path)
	args := slices.Concat(test.InputArgs[""], test.InputArgs[name])
	if ext := path.Ext(name); ext != "" {
		args = append(args, test.InputArgs[strings.TrimSuffix(name, ext)]...)
	}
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
