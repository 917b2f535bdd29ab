package judge

import (
	"context"
	"errors"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// fullScore is the score of an accepted submission to a pass-fail problem.
const fullScore = 100 * unit.Point

// Submission is a source file as its author saved it, or else packed answers.
type Submission struct {
	Language string
	Source   []byte
}

// Options change how much is run.
type Options struct {
	// EveryTest also runs the tests that cannot matter, until a few have run out of time.
	EveryTest bool
	// VerdictOnly leaves out a puzzle's table.
	VerdictOnly bool
	// TrustSize rates a program without judging a copy of it, as suits a setter's own.
	TrustSize bool
	// Unguided leaves out the part of a hunt that looks inside the program. It alone can change a verdict. It
	// is for the copy whose size counts, and for measuring what that part finds and costs.
	Unguided bool
	// Progress, if set, is told how many tests have been run: with 0 once the program has compiled.
	Progress func(done, total int)
	// Spare, if set, lends idle slots over which tests are spread.
	Spare Lender
}

func (o Options) reportProgress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Judge runs a program on as much as decides its verdict and score, and rates it if it is accepted.
func (s *Slot) Judge(ctx context.Context, p *problem.Problem, submission Submission) (result.Report, error) {
	return s.JudgeWith(ctx, p, submission, Options{})
}

// JudgeWith is Judge with options.
func (s *Slot) JudgeWith(
	ctx context.Context, p *problem.Problem, submission Submission, options Options,
) (result.Report, error) {
	if sendsAnswers(p, submission) {
		return s.judgeAnswers(ctx, p, submission, options)
	}
	toolchain, sources, err := s.readSubmission(ctx, submission)
	if err != nil {
		return result.Report{}, err
	}
	return s.JudgeFiles(ctx, p, toolchain, sources, options)
}

// readSubmission readies a submission's language, and decodes its source.
func (s *Slot) readSubmission(ctx context.Context, submission Submission) (*lang.Toolchain, lang.Sources, error) {
	toolchain, err := s.Toolchain(ctx, submission.Language)
	if err != nil {
		return nil, lang.Sources{}, err
	}
	return toolchain, toolchain.Single(textenc.Decode(submission.Source)), nil
}

// JudgeFiles is Judge for a program that may have several files.
func (s *Slot) JudgeFiles(
	ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources, options Options,
) (result.Report, error) {
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return result.Report{}, err
	}
	measured, err := rating.Measure(toolchain.Syntax, sources.Own(), p.StartIn(toolchain.ID, toolchain.Syntax))
	if err != nil {
		return result.Report{}, err
	}
	report := result.Report{
		Tests:     []result.TestResult{},
		TestCount: len(p.Tests),
		Toolchain: toolchain.Release,
		Size:      measured.Size(),
		Par:       rating.ParFor(p.Pars, toolchain.Syntax).Size,
	}
	report.CompileLog, report.Advice = explainCompiling(toolchain.Language, compiled)
	if compiled.Program == nil {
		report.Verdict = result.CompileError
		return report, nil
	}

	options.reportProgress(0, len(p.Tests))
	submission := compiledSubmission{
		problem:   p,
		toolchain: toolchain,
		sources:   sources,
		program:   compiled.Program,
		options:   options,
	}
	err = kindOf(p).judge(ctx, s, submission, &report)
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		blameSetter(&report, fault)
		return report, nil
	}
	if err != nil {
		return result.Report{}, err
	}

	if report.Verdict != result.Accepted {
		report.Advice = adviseOnVerdict(toolchain.Language, sources, report.Verdict)
		return report, nil
	}
	if err := s.rate(ctx, submission, measured, &report); err != nil {
		return result.Report{}, err
	}
	return report, nil
}

// blameSetter makes the report a judge error. A setter's program that is at fault would be so again,
// so the submission is not retried.
func blameSetter(report *result.Report, fault *result.FaultError) {
	report.Verdict = result.JudgeError
	report.Error = fault.Message()
	report.Faults = fault.Faults
	report.Score = 0
	report.Groups = nil
}
