package reference

import (
	"context"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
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
		b.progress(i, len(b.Tests), i18n.Say("reference.building_test", "test", source.Name))
		test := source.Test
		if err := b.faults.Absorb(b.fillTest(ctx, source, &test)); err != nil {
			return err
		}
		if len(b.faults) >= maxFaults {
			return nil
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

// fillTest sets a test's input and its answer, as far as it gets.
func (b *builder) fillTest(ctx context.Context, source problem.TestSource, test *problem.Test) error {
	input, err := b.makeInput(ctx, source)
	if err != nil {
		return err
	}
	test.Input = input
	b.inputs[test.Name] = input

	test.Answer, err = b.suppliedAnswer(source)
	if err != nil {
		return err
	}
	if b.Reference == "" || b.IsDialogue() {
		return nil
	}
	solved, err := b.solve(ctx, *test)
	if err != nil {
		return err
	}
	if test.Answer == "" {
		test.Answer = solved
	}
	return b.checkSolverOutput(ctx, solved, *test, source.AnswerFile)
}

func (b *builder) makeInput(ctx context.Context, source problem.TestSource) (blob.ID, error) {
	if source.Generator != "" {
		return b.generate(ctx, source)
	}
	return b.ingest(source.InputFile)
}

// suppliedAnswer is "" if the solver is to write the answer.
func (b *builder) suppliedAnswer(source problem.TestSource) (blob.ID, error) {
	switch {
	case source.AnswerFile != "":
		return b.ingest(source.AnswerFile)
	case b.IsDialogue() || b.Reference == "" && !b.NeedsAnswer(source.Test):
		return b.slot.Data.PutText("")
	}
	return "", nil
}

// checkSolverOutput makes sure that what the solver printed is accepted on a test.
func (b *builder) checkSolverOutput(ctx context.Context, solved blob.ID, test problem.Test, answerFile string) error {
	hasChecker := b.Checker != nil
	if hasChecker && b.checker == nil { // It is at fault, which has been reported.
		return nil
	}
	if b.checker == nil && solved == test.Answer {
		return nil
	}
	decision, err := b.slot.CheckBlob(ctx, b.checker, test, solved)
	if isFault(err) {
		b.checker = nil // A checker that hangs would do so on every test.
	}
	if err != nil {
		return err
	}
	if decision.Accepted {
		return nil
	}
	if b.checker != nil {
		refusal := i18n.Say("reference.solver_refused", "test", test.Name, "comment", decision.Message)
		return result.Fault(b.Reference, refusal)
	}
	output, err := b.excerpt(ctx, solved)
	if err != nil {
		return err
	}
	answer, err := b.excerpt(ctx, test.Answer)
	if err != nil {
		return err
	}
	return result.Fault(b.Reference, i18n.Say("reference.solver_disagrees",
		"test", test.Name, "output", output, "file", answerFile, "answer", answer))
}
