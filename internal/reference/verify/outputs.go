package verify

import (
	"context"
	"errors"

	"quarry/internal/base/blob"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// tryChecker gives the checker the package's examples of right and wrong outputs.
func (c *checker) tryChecker(ctx context.Context) error {
	if c.Kind != problem.Classic || c.Interactive || len(c.built.Tests) == 0 {
		return nil
	}
	for _, program := range c.built.Secret.Checkers {
		if c.hasFaultIn(program.Path) {
			return nil
		}
	}
	checker, err := c.slot.Checker(ctx, c.built)
	if err != nil {
		return err
	}
	for i, output := range c.Outputs {
		c.progress(i, len(c.Outputs), result.Say("verify.judging", "path", output.File))
		decision, err := c.slot.CheckBlob(ctx, checker, output.Test, output.ID)
		if fault, ok := errors.AsType[*result.FaultError](err); ok {
			c.noteFailure(output, fault)
			return nil // one that hangs would do so on every output
		} else if err != nil {
			return err
		}
		c.noteDecision(output, decision)
	}
	return c.tryNonsense(ctx, checker)
}

func (c *checker) noteFailure(output reference.Output, fault *result.FaultError) {
	if output.Role == reference.ShownOutput {
		c.warnings.AddTempProse(output.File, "makes the checker fail: %s", fault.Error())
	} else {
		c.faults.AddTempProse(output.File, "makes the checker fail: %s", fault.Error())
	}
}

func (c *checker) noteDecision(output reference.Output, decision judge.Decision) {
	accepted := decision.Passes() || c.Scored && decision.Accepted
	switch {
	case output.Role == reference.InvalidOutput && accepted:
		c.faults.AddTempProse(output.File, "is meant to be a wrong output, but it is accepted")
	case output.Role == reference.ValidOutput && !accepted:
		c.faults.AddTempProse(output.File, "is meant to be a right output, but it is refused\n%.300s", decision.Message)
	case output.Role == reference.ShownOutput && !accepted:
		c.warnings.AddTempProse(output.File, "is meant to be a right output, but it is refused\n%.300s", decision.Message)
	}
}

// tryNonsense catches a checker that was written for another judge, which reads its verdict from a file
// or from standard output, and so always exits as if it accepted.
func (c *checker) tryNonsense(ctx context.Context, checker judge.Checker) error {
	test := c.built.Tests[len(c.built.Tests)-1]
	if len(checker) == 0 || test.Answer == blob.Sum(nil) {
		return nil
	}
	nonsense, err := c.slot.Data.PutText("-987654321 nonsense\n")
	if err != nil {
		return err
	}
	decision, err := c.slot.CheckBlob(ctx, checker, test, nonsense)
	path := c.built.Secret.Checkers[0].Path
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		c.warnings.AddTempProse(path, "fails on an output of nonsense, which would be a judge error and no wrong answer: %s",
			fault.Faults[0].Message)
		return nil
	} else if err != nil {
		return err
	}
	if decision.Passes() {
		c.warnings.AddTempProse(path, "accepts an output of nonsense on test %s, so it may accept every program", test.Name)
	}
	return nil
}
