package reference

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"quarry/internal/blob"
	"quarry/internal/compare"
	"quarry/internal/problem"
	"quarry/internal/textenc"
	"quarry/internal/unit"
)

const (
	maxInput = unit.GiB
	// sampleExcerpt is shown of each end of a sample.
	sampleExcerpt = 8 << 10
	maxShown      = 30 // samples
	// maxFaults ends a build whose solver is wrong on test after test.
	maxFaults = 30
)

// addTests keeps a test whose answer is in doubt, so that the rest of the package can still be checked.
func (b *builder) addTests(ctx context.Context) error {
	for i, source := range b.Tests {
		b.progress(i, len(b.Tests), "building test "+source.Name)
		test, err := b.test(ctx, source)
		if b.faults.Absorb(err) != nil || len(b.faults) >= maxFaults {
			return err
		}
		if test.Answer == "" {
			continue
		}
		if b.built.Tests = append(b.built.Tests, test); test.Sample && !b.Interactive && len(b.built.Samples) < maxShown {
			input, inputErr := b.shown(ctx, source, test.Input, ".in.statement")
			output, outputErr := b.shown(ctx, source, test.Answer, ".ans.statement", ".out")
			if err := errors.Join(inputErr, outputErr); err != nil {
				return err
			}
			b.built.Samples = append(b.built.Samples, problem.Sample{Name: test.Name, Input: input, Output: output})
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

// ingest copies a file of test data into the cache in its clean form.
func (b *builder) ingest(name string) (blob.ID, error) {
	f, err := openWithin(b.FS, name, maxInput)
	if err != nil {
		return "", err
	}
	defer f.Close()
	onDisk, shareable := f.(*os.File)
	if shareable && b.ingested[onDisk.Name()] != "" {
		return b.ingested[onDisk.Name()], nil
	}
	var changes []string
	id, err := b.slot.Data.Put(func(w io.Writer) (err error) {
		changes, err = textenc.CopyData(w, f)
		return err
	})
	if err == nil && shareable && changes == nil { // else each name is counted in the warning
		b.ingested[onDisk.Name()] = id
	}
	if how := strings.Join(changes, ", "); how != "" {
		b.cleaned[how] = append(b.cleaned[how], name)
	}
	return id, err
}

// holdAgainst makes sure that the solver's output is accepted on a test.
func (b *builder) holdAgainst(ctx context.Context, solved blob.ID, test problem.Test, answerFile string) error {
	if b.Checker != nil && b.checker == nil || b.checker == nil && solved == test.Answer { // it did not compile, or has no need to look
		return nil
	}
	var opened []*os.File
	for _, id := range []blob.ID{test.Input, test.Answer, solved} {
		f, err := b.slot.Data.Open(ctx, id)
		if err != nil {
			return err
		}
		defer f.Close()
		opened = append(opened, f)
	}
	input, answer, output := opened[0], opened[1], opened[2]
	if b.checker != nil {
		decision, err := b.checker.Check(ctx, test, input, answer, output)
		if isFault(err) {
			b.checker = nil // one that hangs would do so on every test
		} else if err == nil && !decision.Accepted {
			err = problem.Fault(b.Reference, "is refused by the checker on test %s: %.300s", test.Name, decision.Message)
		}
		return err
	}
	if same, err := compare.Streams(output, answer, test.Compare); err != nil || same {
		return err
	}
	got, gotErr := b.excerpt(ctx, solved)
	want, wantErr := b.excerpt(ctx, test.Answer)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return err
	}
	return problem.Fault(b.Reference, "disagrees with the answer of test %s: it printed %.200q, and %s has %.200q", test.Name, got, answerFile, want)
}

// shown is a sample's file, or the first that the package has to stand for it in the statement.
func (b *builder) shown(ctx context.Context, source problem.TestSource, id blob.ID, extensions ...string) (text string, err error) {
	for _, extension := range extensions {
		if _, missing := fs.Stat(b.FS, "data/"+source.Name+extension); missing == nil {
			if id, err = b.ingest("data/" + source.Name + extension); err != nil {
				return "", err
			}
			break
		}
	}
	return b.excerpt(ctx, id)
}

func (b *builder) addDialogues(ctx context.Context) error {
	for _, name := range b.Interactions[:min(len(b.Interactions), maxShown)] {
		id, err := b.ingest(name)
		if err != nil {
			return err
		}
		text, err := b.excerpt(ctx, id)
		if err != nil {
			return err
		}
		b.built.Samples = append(b.built.Samples, problem.Sample{Name: "sample/" + strings.TrimSuffix(path.Base(name), path.Ext(name)), Interaction: text})
	}
	return nil
}

func (b *builder) excerpt(ctx context.Context, id blob.ID) (string, error) {
	f, err := b.slot.Data.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer f.Close()
	excerpt := textenc.Excerpt{Keep: sampleExcerpt}
	_, err = io.Copy(&excerpt, f)
	return excerpt.String(), err
}
