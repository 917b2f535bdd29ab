package reference

import (
	"context"
	"errors"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

const (
	maxInput = unit.GiB
	// maxFaults ends a build whose solver is wrong on test after test.
	maxFaults = 30
)

// addTests keeps a test whose answer is in doubt, so that the rest of the package can still be checked.
func (b *builder) addTests(ctx context.Context) error {
	for i, source := range b.Tests {
		b.progress(i, len(b.Tests), result.Say("reference.building_test", "test", source.Name))
		test, err := b.test(ctx, source)
		if b.faults.Absorb(err) != nil || len(b.faults) >= maxFaults {
			return err
		}
		if test.Answer == "" {
			continue
		}
		b.built.Tests = append(b.built.Tests, test)
		if err := b.showSample(ctx, source, test); err != nil {
			return err
		}
		if err := b.addOwnOutput(source, test); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) test(ctx context.Context, source problem.TestSource) (test problem.Test, err error) {
	if test = source.Test; source.Generator != "" {
		test.Input, err = b.generate(ctx, source)
	} else {
		test.Input, err = b.ingest(source.InputFile)
	}
	if err != nil {
		return test, err
	}
	if b.Inputs[test.Name] = test.Input; source.AnswerFile != "" {
		test.Answer, err = b.ingest(source.AnswerFile)
	} else if b.Interactive {
		test.Answer, err = b.slot.Data.PutText("")
	}
	if err != nil || b.Reference == "" || b.Interactive {
		return test, err
	}
	solved, err := b.solve(ctx, test)
	if err != nil {
		return test, err
	} else if test.Answer == "" {
		test.Answer = solved
	}
	return test, b.holdAgainst(ctx, solved, test, source.AnswerFile)
}

// holdAgainst makes sure that the solver's output is accepted on a test.
func (b *builder) holdAgainst(ctx context.Context, solved blob.ID, test problem.Test, answerFile string) error {
	if b.Checker != nil && b.checker == nil || b.checker == nil && solved == test.Answer { // it did not compile, or has no need to look
		return nil
	}
	decision, err := b.slot.CheckBlob(ctx, b.checker, test, solved)
	if isFault(err) {
		b.checker = nil // one that hangs would do so on every test
	}
	if err != nil || decision.Accepted {
		return err
	} else if b.checker != nil {
		return result.FaultTempProse(b.Reference, "is refused by the checker on test %s: %.300s", test.Name, decision.Message)
	}
	got, gotErr := b.excerpt(ctx, solved)
	want, wantErr := b.excerpt(ctx, test.Answer)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	return result.FaultTempProse(b.Reference, "disagrees with the answer of test %s: it printed %.200q, and %s has %.200q", test.Name, got, answerFile, want)
}
