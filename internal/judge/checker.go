package judge

import (
	"context"
	"io"
	"os"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Checker decides on outputs by a problem's own programs.
type Checker []*validator

// Checker returns none for a problem whose outputs are compared as tokens.
func (s *Slot) Checker(ctx context.Context, p *problem.Problem) (c Checker, err error) {
	for _, program := range p.Secret.Checkers {
		v, err := s.validator(ctx, p, program)
		if err != nil {
			return nil, err
		}
		c = append(c, v)
	}
	return c, nil
}

// Check asks each of the programs until one refuses. With none, it compares the output with the answer.
func (c Checker) Check(ctx context.Context, test problem.Test, input, answer, output *os.File) (Decision, error) {
	if len(c) == 0 {
		same, err := compare.Streams(fromStart(output), fromStart(answer), test.Compare)
		return Decision{Accepted: same}, err
	}
	d := Decision{Accepted: true}
	for _, v := range c {
		if !d.Accepted || test.Validator != "" && test.Validator != v.Path {
			continue
		}
		next, err := v.check(ctx, test, input, answer, output)
		if err != nil {
			return Decision{}, err
		}
		d = d.then(next)
	}
	return d, nil
}

// CheckBlob is Check for an output that is in the cache.
func (s *Slot) CheckBlob(ctx context.Context, c Checker, test problem.Test, output blob.ID) (Decision, error) {
	var files []*os.File
	for _, id := range []blob.ID{test.Input, test.Answer, output} {
		f, err := s.Data.Open(ctx, id)
		if err != nil {
			return Decision{}, err
		}
		defer f.Close()
		files = append(files, f)
	}
	return c.Check(ctx, test, files[0], files[1], files[2])
}

// fromStart reads a file whose position another program may have moved.
func fromStart(f *os.File) io.Reader { return io.NewSectionReader(f, 0, 1<<62) }

func (v *validator) check(ctx context.Context, test problem.Test, input, answer, output *os.File) (Decision, error) {
	// testlib would take a flag such as case_sensitive for the name of a report file.
	_, args := compare.SplitFlags(test.ValidatorArgs)
	spec, err := v.spec(test, input, answer, append([]string{inputPath, outputPath, answerPath}, args...)...)
	if err != nil {
		return Decision{}, err
	}
	if v.Protocol == problem.Testlib {
		spec.Files = append(spec.Files, output)
	} else {
		spec.Stdin = output
	}
	return v.run(ctx, spec, test, nil)
}

// checkTranscript stands in for a checker after a testlib interactor, which may have left the decision to one.
func (t *Tester) checkTranscript(ctx context.Context, test problem.Test, answer, transcript *os.File) (Decision, error) {
	mode := t.problem.Secret.Transcript
	info, err := transcript.Stat()
	if err != nil {
		return Decision{}, err
	}
	if mode == problem.IgnoreTranscript || mode != problem.CompareTranscript && info.Size() == 0 {
		return Decision{Accepted: true}, nil
	}
	d, err := Checker(nil).Check(ctx, test, nil, answer, transcript)
	if err != nil || d.Accepted {
		return d, err
	}
	if mode == "" || mode == problem.CompareIfWritten && test.Answer == noAnswer {
		return d, result.FaultTempProse(t.interactor.Path, "on test %s it wrote a file for a checker, and there is none. "+
			"Upload the package again with a checker, or with transcript: compare or transcript: ignore in quarry.yaml", test.Name)
	}
	written := &textenc.Excerpt{Keep: messageKept / 2}
	if _, err := io.Copy(written, fromStart(transcript)); err != nil {
		return d, err
	}
	d.Message = "tout: " + written.String()
	return d, nil
}

// noAnswer is that of an interactive test which came with none.
var noAnswer = blob.Sum(nil)
