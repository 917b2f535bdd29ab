package judge

import (
	"context"
	"io"
	"os"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// testlibConvention is that of programs which are written with testlib.h:
//
//	checker INPUT OUTPUT ANSWER [ARGS...]
//	interactor INPUT TRANSCRIPT ANSWER
//
// The exit status and standard error together give the decision; see testlib_result.go.
type testlibConvention struct{}

func (testlibConvention) callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec {
	// testlib would take a flag such as case_sensitive for the name of a report file.
	_, args := compare.SplitFlags(test.ValidatorArgs)
	spec.Argv = slices.Concat(spec.Argv, []string{inputPath, outputPath, answerPath}, args)
	spec.Files = append(spec.Files, output)
	return spec
}

func (testlibConvention) callInteractor(spec sandbox.Spec, _ problem.Test) sandbox.Spec {
	spec.Argv = slices.Concat(spec.Argv, []string{inputPath, sandbox.OutDir + "/" + transcriptFile, answerPath})
	return spec
}

func (testlibConvention) readsFile(string) bool { return false }

func (testlibConvention) decide(exit validatorExit) (Decision, error) {
	said, err := readTestlib(exit.Usage, exit.stderr.String())
	if err != nil {
		return Decision{}, err
	}
	if said.kind == saysFail {
		return Decision{}, i18n.Say("judge.testlib_failed", "outcome", exit.Outcome()).AsError()
	}
	if said.kind != saysPartial && said.kind != saysPoints {
		return Decision{Accepted: said.kind == saysOK}, nil
	}
	given := credit{
		giver:       exit.program,
		number:      said.number,
		scale:       exit.scale,
		saysPartial: said.kind == saysPartial,
	}
	if given.scale == problem.ShareOrPercent {
		given.scale = problem.Share
		if said.number != nil && said.number.Cmp(one) > 0 {
			given.scale = problem.Percent
		}
	}
	return Decision{Accepted: said.number == nil || said.number.Sign() > 0, credits: credits{given}}, nil
}

func (testlibConvention) transcriptChecker(p *problem.Problem) outputChecker {
	return transcriptComparer{interactor: p.Secret.Interactor.Path, mode: p.Secret.Transcript}
}

// transcriptComparer stands in for a checker after a testlib interactor, which may have left the
// decision to one. It compares the transcript with the test's answer.
type transcriptComparer struct {
	interactor string // its path in the package
	mode       problem.Transcript
}

// noAnswer is the answer of an interactive test that came with none.
var noAnswer = blob.Sum(nil)

func (c transcriptComparer) check(_ context.Context, test openTest, transcript *os.File) (Decision, error) {
	if c.mode == problem.IgnoreTranscript {
		return Decision{Accepted: true}, nil
	}
	info, err := transcript.Stat()
	if err != nil {
		return Decision{}, err
	}
	if info.Size() == 0 && c.mode != problem.CompareTranscript {
		return Decision{Accepted: true}, nil
	}
	same, err := compare.Streams(fromStart(transcript), fromStart(test.answer), test.Compare)
	if err != nil {
		return Decision{}, err
	}
	if same {
		return Decision{Accepted: true}, nil
	}

	mayBeOnlyALog := c.mode == "" || c.mode == problem.CompareIfWritten && test.Answer == noAnswer
	if mayBeOnlyALog {
		return Decision{}, result.Fault(c.interactor, i18n.Say("judge.transcript_without_checker", "test", test.Name))
	}
	written := &textenc.Excerpt{Keep: messageKept / 2}
	if _, err := io.Copy(written, fromStart(transcript)); err != nil {
		return Decision{}, err
	}
	return Decision{Message: "tout: " + written.String()}, nil
}
