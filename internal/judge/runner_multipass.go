package judge

import (
	"bytes"
	"context"
	"io"
	"path"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

const (
	// nextPassFile is where a validator writes the input of another pass, if it wants one.
	nextPassFile     = "nextpass.in"
	maxFeedbackFiles = 1000
)

// multiPassRunner runs the program afresh on each input that the validator writes, until it writes none.
// Nothing of the program's lasts from one pass to the next, and all in the validator's feedback folder does.
type multiPassRunner struct {
	runner    // of one pass
	slot      *Slot
	limits    problem.Limits
	validator string // its path in the package
}

func isMultiPass(p *problem.Problem) bool { return p.MultiPass }

func newMultiPassRunner(ctx context.Context, s *Slot, p *problem.Problem) (runner, error) {
	newOnePass := newBatchRunner
	if isInteractive(p) {
		newOnePass = newInteractiveRunner
	}
	onePass, err := newOnePass(ctx, s, p)
	if err != nil {
		return nil, err
	}
	return &multiPassRunner{runner: onePass, slot: s, limits: p.Limits, validator: p.Judges()[0].Path}, nil
}

// run leaves the facts of the last pass in the attempt, with the most time and memory that any pass took.
func (r *multiPassRunner) run(ctx context.Context, spec sandbox.Spec, test openTest, a *attempt) error {
	test.feedback = &feedbackFolder{limit: validatorOutput(r.limits)}
	fresh := *a
	var most sandbox.Usage
	var input []byte
	for pass := 1; ; pass++ {
		*a = fresh
		a.pass = pass
		if err := r.runPass(ctx, spec, test, input, a); err != nil {
			return err
		}
		most.CPU = max(most.CPU, a.CPU)
		most.Memory = max(most.Memory, a.Memory)
		var wantsAnother bool
		input, wantsAnother = test.feedback.take(nextPassFile)
		if complaint := r.breach(test.feedback, wantsAnother, a); !complaint.IsZero() {
			failure := i18n.Say("judge.checker_failed", "test", test.Name, "complaint", complaint)
			return result.Fault(r.validator, failure)
		}
		if !wantsAnother || !a.deservesChecking() {
			a.CPU = most.CPU
			a.Memory = most.Memory
			return nil
		}
	}
}

// runPass gives a pass after the first its own input, which the validator gets in place of the test's too.
func (r *multiPassRunner) runPass(
	ctx context.Context, spec sandbox.Spec, test openTest, input []byte, a *attempt,
) error {
	if a.pass == 1 {
		return r.runner.run(ctx, spec, test, a)
	}
	file, err := r.slot.Data.Scratch()
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(input); err != nil {
		return err
	}
	test.input = file
	return r.runner.run(ctx, spec, test, a)
}

// breach says how the validator has broken the rules of passes, if it has.
func (r *multiPassRunner) breach(feedback *feedbackFolder, wantsAnother bool, a *attempt) i18n.Message {
	switch {
	case feedback.overfull:
		return i18n.Say("judge.feedback_too_large", "files", maxFeedbackFiles, "size", feedback.limit)
	case wantsAnother && !a.decision.Accepted:
		return i18n.Say("judge.next_pass_after_refusal")
	case wantsAnother && a.pass >= r.limits.Passes:
		return i18n.Say("judge.too_many_passes", "limit", r.limits.Passes)
	}
	return i18n.Message{}
}

// feedbackFolder holds the files that a validator left in sandbox.OutDir on the last pass.
type feedbackFolder struct {
	files    sandbox.Files
	size     unit.Bytes
	limit    unit.Bytes
	overfull bool
}

// lend empties the folder, and returns its files by their paths in a run's working folder.
func (f *feedbackFolder) lend() sandbox.Files {
	lent := sandbox.Files{}
	for name, content := range f.files {
		lent[path.Base(sandbox.OutDir)+"/"+name] = content
	}
	f.files = sandbox.Files{}
	f.size = 0
	return lent
}

// collectFunc is a sandbox.Spec's Collect.
type collectFunc = func(name string, size unit.Bytes, content io.Reader) error

// keepBefore keeps each file that a run leaves, and then passes it on.
func (f *feedbackFolder) keepBefore(next collectFunc) collectFunc {
	return func(name string, size unit.Bytes, content io.Reader) error {
		f.size += size
		if f.size > f.limit || len(f.files) == maxFeedbackFiles {
			f.overfull = true
			return nil
		}
		kept := make([]byte, size)
		if _, err := io.ReadFull(content, kept); err != nil {
			return err
		}
		f.files[name] = kept
		return next(name, size, bytes.NewReader(kept))
	}
}

func (f *feedbackFolder) take(name string) (content []byte, found bool) {
	content, found = f.files[name]
	delete(f.files, name)
	return content, found
}
