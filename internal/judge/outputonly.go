package judge

import (
	"archive/zip"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/importer/archive"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// sendsAnswers reports whether a submission is to be judged with no program. A rejudge can bring either sort of
// submission to either sort of problem.
func sendsAnswers(p *problem.Problem, submission Submission) bool {
	return p.OutputOnly || submission.Language == answers.Language
}

// answerChecker stands in for a Tester where the outputs have been sent.
type answerChecker struct {
	slot    *Slot
	problem *problem.Problem
	checker outputChecker
	sent    answers.Set
}

// newAnswerChecker returns an *archive.Error if the submission cannot be read.
func (s *Slot) newAnswerChecker(
	ctx context.Context, p *problem.Problem, submission Submission,
) (*answerChecker, error) {
	if !p.OutputOnly {
		return nil, archive.Refuse(i18n.Say("answers.wants_program"))
	}
	if submission.Language != answers.Language {
		return nil, archive.Refuse(i18n.Say("answers.wants_answers"))
	}
	sent, err := answers.Open(submission.Source)
	if err != nil {
		return nil, err
	}
	c := &answerChecker{slot: s, problem: p, sent: sent}
	for name, file := range sent {
		if c.isTooLarge(file) {
			continue
		}
		if err := sent.Check(name); err != nil {
			return nil, err
		}
	}
	programs, err := s.Checker(ctx, p)
	if err != nil {
		return nil, err
	}
	c.checker = programs.orComparer()
	return c, nil
}

func (c *answerChecker) isTooLarge(file *zip.File) bool {
	return file.UncompressedSize64 > uint64(c.problem.Limits.Output)
}

// judgeAnswers treats a submission that cannot be read as one that does not compile, which costs no penalty.
func (s *Slot) judgeAnswers(
	ctx context.Context, p *problem.Problem, submission Submission, options Options,
) (result.Report, error) {
	report := result.Report{Tests: []result.TestResult{}, TestCount: len(p.Tests)}
	err := s.checkAnswers(ctx, p, submission, options, &report)
	if unreadable, ok := errors.AsType[*archive.Error](err); ok {
		report.Verdict = result.CompileError
		report.Advice = unreadable.Message()
		report.CompileLog = unreadable.Error()
		return report, nil
	}
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		blameSetter(&report, fault)
		return report, nil
	}
	if err != nil {
		return result.Report{}, err
	}
	return report, nil
}

func (s *Slot) checkAnswers(
	ctx context.Context, p *problem.Problem, submission Submission, options Options, report *result.Report,
) error {
	c, err := s.newAnswerChecker(ctx, p, submission)
	if err != nil {
		return err
	}
	options.reportProgress(0, len(p.Tests))
	if err := judgeTests(ctx, newTestResults(p, c.judgeTest, options), report); err != nil {
		return err
	}
	if report.Verdict == result.Accepted {
		award(report, p)
	} else if missing := c.sent.Missing(answers.ForTests(&p.Facts)); len(missing) > 0 {
		report.Advice = i18n.Say("answers.missing", "names", answers.List(missing))
	}
	return nil
}

// tryAnswers checks those that were sent for samples.
func (s *Slot) tryAnswers(ctx context.Context, p *problem.Problem, submission Submission) (result.Tryout, error) {
	tryout := result.Tryout{Tests: []result.TriedTest{}}
	c, err := s.newAnswerChecker(ctx, p, submission)
	if unreadable, ok := errors.AsType[*archive.Error](err); ok {
		tryout.Advice = unreadable.Message()
		tryout.CompileLog = unreadable.Error()
		return tryout, nil
	}
	if err != nil {
		return result.Tryout{}, err
	}
	tryout.Compiled = true
	for _, test := range p.UnjudgedSamples {
		if c.sent[test.Files.Output] == nil || len(tryout.Tests) == maxTriedSamples {
			continue
		}
		judged, err := c.judgeTest(ctx, test)
		if err != nil {
			return result.Tryout{}, err
		}
		judged.Message = ""
		tried := result.TriedTest{TestResult: judged.TestResult}
		if tried.Verdict == result.Accepted && judged.credits.fallShortOnSample() {
			tried.Verdict = result.WrongAnswer
		}
		tryout.Tests = append(tryout.Tests, besideSample(p, test, tried))
	}
	return tryout, nil
}

func (c *answerChecker) judgeTest(ctx context.Context, test problem.Test) (judgedTest, error) {
	c.slot.GiveWay()
	judged := judgedTest{TestResult: result.TestResult{File: test.Files.Output, Verdict: result.WrongAnswer}}
	file := c.sent[test.Files.Output]
	if file == nil {
		return judged, nil
	}
	if c.isTooLarge(file) {
		judged.Verdict = result.OutputLimit
		return judged, nil
	}
	excerpt := textenc.Excerpt{Keep: excerptSize}
	decision, err := c.check(ctx, test, file, &excerpt)
	if err != nil {
		return judgedTest{}, err
	}
	if decision.isRightFor(c.problem) {
		judged.Verdict = result.Accepted
	}
	judged.credits = decision.credits
	judged.Message = decision.Message
	judged.TeamMessage = decision.TeamMessage
	if test.Sample {
		judged.Output = excerpt.String()
	}
	return judged, nil
}

func (c *answerChecker) check(
	ctx context.Context, test problem.Test, file *zip.File, seen io.Writer,
) (Decision, error) {
	opened, err := c.slot.openTest(ctx, test)
	if err != nil {
		return Decision{}, err
	}
	defer opened.close()
	output, err := c.slot.receiveOutput(c.checker, opened)
	if err != nil {
		return Decision{}, err
	}
	defer output.Close()
	if err := c.copyAnswer(io.MultiWriter(output, seen), file); err != nil {
		return Decision{}, err
	}
	decision, checkErr := output.decide(ctx)
	if err := c.slot.vouchFor(opened); err != nil {
		return Decision{}, err
	}
	return decision, checkErr
}

// copyAnswer cleans it as the problem's own data was cleaned, since it too was saved by a person.
func (c *answerChecker) copyAnswer(w io.Writer, file *zip.File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if c.problem.Secret.RawAnswers {
		_, err := io.Copy(w, content)
		return err
	}
	fit, err := textenc.GBK.Survey(file.Open)
	if err != nil {
		return err
	}
	var from encoding.Encoding
	if fit == textenc.Fits {
		from = textenc.GBK.Encoding
	}
	_, err = textenc.CopyDataFrom(w, content, from)
	return err
}
