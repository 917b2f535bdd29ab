package verify

import (
	"context"
	"errors"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// tryChecker gives the checker the package's examples of right and wrong outputs.
func (v *verifier) tryChecker(ctx context.Context) error {
	if v.Kind != problem.Classic || v.IsDialogue() || len(v.built.Tests) == 0 {
		return nil
	}
	for _, program := range v.built.Secret.Checkers {
		if v.faults.HasFile(program.Path) {
			return nil
		}
	}
	checker, err := v.slot.Checker(ctx, v.built)
	if err != nil {
		return err
	}
	for i, output := range v.examined.Outputs {
		v.progress(i, len(v.examined.Outputs), i18n.Say("verify.judging", "path", output.File))
		decision, err := v.slot.CheckBlob(ctx, checker, output.Test, output.ID)
		if fault, ok := errors.AsType[*result.FaultError](err); ok {
			v.noteFailure(output, fault)
			return nil // A checker that hangs would do so on every output.
		}
		if err != nil {
			return err
		}
		v.noteDecision(output, decision)
	}
	if err := v.tryAnswer(ctx, checker); err != nil {
		return err
	}
	return v.tryNonsense(ctx, checker)
}

// tryAnswer catches a checker that is called by the wrong judge's protocol, and so refuses everything.
func (v *verifier) tryAnswer(ctx context.Context, checker judge.Checker) error {
	test := v.built.Tests[len(v.built.Tests)-1]
	if v.Checker == nil || !v.Checker.Protocol.IsForeign() || test.Answer == blob.Sum(nil) {
		return nil
	}
	hasSolution := slices.ContainsFunc(v.Solutions, func(s problem.Solution) bool { return s.Folder == "accepted" })
	if v.Imported {
		hasSolution = len(v.examined.Timed) > 0
	}
	if hasSolution {
		return nil // That is a better proof, since an answer need not be a right output.
	}
	decision, err := v.slot.CheckBlob(ctx, checker, test, test.Answer)
	if _, failed := errors.AsType[*result.FaultError](err); err != nil && !failed {
		return err
	}
	if !decision.Accepted {
		v.warnings.Add(v.built.Secret.Checkers[0].Path,
			i18n.Say("verify.checker_refuses_answer", "test", test.Name, "protocol", v.Checker.Protocol))
	}
	return nil
}

func (v *verifier) noteFailure(output reference.Output, fault *result.FaultError) {
	message := i18n.Say("verify.output_fails_checker", "cause", fault.Message())
	if output.Role == reference.ShownOutput {
		v.warnings.Add(output.File, message)
	} else {
		v.faults.Add(output.File, message)
	}
}

func (v *verifier) noteDecision(output reference.Output, decision judge.Decision) {
	accepted := decision.Passes() || v.Scored && decision.Accepted
	switch {
	case output.Role == reference.InvalidOutput && accepted:
		v.faults.Add(output.File, i18n.Say("verify.wrong_output_accepted"))
	case output.Role == reference.ValidOutput && !accepted:
		v.faults.Add(output.File, i18n.Say("verify.right_output_refused", "comment", decision.Message))
	case output.Role == reference.ShownOutput && !accepted:
		v.warnings.Add(output.File, i18n.Say("verify.right_output_refused", "comment", decision.Message))
	}
}

// tryNonsense catches a checker that was written for another judge, which reads its verdict from a file
// or from standard output, and so always exits as if it accepted.
func (v *verifier) tryNonsense(ctx context.Context, checker judge.Checker) error {
	test := v.built.Tests[len(v.built.Tests)-1]
	if len(checker) == 0 || test.Answer == blob.Sum(nil) && v.NeedsAnswer(test) {
		return nil
	}
	nonsense, err := v.slot.Data.PutText("-987654321 nonsense\n")
	if err != nil {
		return err
	}
	decision, err := v.slot.CheckBlob(ctx, checker, test, nonsense)
	path := v.built.Secret.Checkers[0].Path
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		v.warnings.Add(path, i18n.Say("verify.checker_fails_on_nonsense", "cause", fault.Faults[0].Message))
		return nil
	}
	if err != nil {
		return err
	}
	if decision.Passes() {
		v.warnings.Add(path, i18n.Say("verify.checker_accepts_nonsense", "test", test.Name))
	}
	return nil
}
