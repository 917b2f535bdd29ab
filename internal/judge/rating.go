package judge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

const (
	// maxCopyJudgings bounds what one submission can cost beyond its own judging.
	maxCopyJudgings = 4
	// A copy does the same work as its original, which may have only just kept to its limits. It has more
	// time and memory, so that noise cannot fail it, and may score a little less, as a timed search would.
	copyTimeFactor    = 2
	copyMemoryPercent = 112
	copyScorePercent  = 99
)

// rate gives an accepted submission its size, its stars and its practice points.
func (s *Slot) rate(
	ctx context.Context, submission compiledSubmission, measured *rating.Measurement, report *result.Report,
) error {
	p := submission.problem
	// Only a setter's solution has several files.
	if !submission.options.TrustSize && len(submission.sources.Files) == 1 {
		copies := copyJudge{slot: s, original: submission, earned: report.Score}
		size, charge, err := measured.Rate(report.Par, func(c rating.Copy) (bool, error) {
			return copies.isAccepted(ctx, c)
		})
		if err != nil {
			return err
		}
		report.Size = size
		report.SizeNote = explainCharge(charge, copies.lastFailure, measured.Size())
	}
	award(report, p)
	return nil
}

// award gives stars and practice points for an accepted submission's size.
func award(report *result.Report, p *problem.Problem) {
	if !p.Scored {
		report.Score = fullScore
	}
	report.Rating = rating.Stars(report.Size, report.Par)
	report.Points = rating.Points(p.Weight, 0, report.Rating)
	if size, ok := rating.NextStar(report.Size, report.Par); ok {
		report.NextStar = size
	}
}

func explainCharge(charge rating.Charge, failure i18n.Message, sizeOfCopy int) i18n.Message {
	switch charge {
	case rating.ForUnused:
		return i18n.Say("size.paid_for_unused", "failure", failure, "size", sizeOfCopy)
	case rating.ForAllCode:
		return i18n.Say("size.paid_for_names_or_strings", "failure", failure, "size", sizeOfCopy)
	case rating.ForAllText:
		return i18n.Say("size.paid_for_all", "failure", failure, "size", sizeOfCopy)
	default:
		return i18n.Message{}
	}
}

// copyJudge judges the copies of one accepted submission.
type copyJudge struct {
	slot        *Slot
	original    compiledSubmission
	earned      unit.Score // by the original
	judgings    int
	retried     bool
	lastFailure i18n.Message
}

// isAccepted returns an error for a failure of ours, so that the submission is judged again and pays nothing for it.
func (j *copyJudge) isAccepted(ctx context.Context, c rating.Copy) (bool, error) {
	for j.judgings < maxCopyJudgings {
		j.judgings++
		report, err := j.judge(ctx, c.Source)
		if err != nil {
			return false, fmt.Errorf("judge the copy whose size counts: %w", err)
		}
		failure := j.failureOf(report)
		if failure.IsZero() {
			return true, nil
		}
		j.lastFailure = failure
		// A program that draws random numbers may have been unlucky.
		if !c.HasAllCode || report.Verdict == result.CompileError || j.retried {
			break
		}
		j.retried = true
	}
	return false, nil
}

// judge tries a copy on what its original passed. A hunt takes its constants from the original's text and does
// not look inside the copy, since other inputs could find a fault that both have.
func (j *copyJudge) judge(ctx context.Context, source string) (result.Report, error) {
	submission := j.original
	submission.problem = withRoomForNoise(submission.problem, submission.toolchain.ID)
	submission.options = Options{VerdictOnly: true, Unguided: true, Spare: j.original.options.Spare}
	sources := submission.sources
	sources.Files = map[string]string{}
	for name := range submission.sources.Files {
		sources.Files[name] = source
	}
	compiled, err := j.slot.Compile(ctx, submission.problem, submission.toolchain, sources)
	if err != nil {
		return result.Report{}, err
	}
	if compiled.Program == nil {
		return result.Report{Verdict: result.CompileError}, nil
	}
	submission.program = compiled.Program

	var report result.Report
	err = kindOf(submission.problem).judge(ctx, j.slot, submission, &report)
	// The checker took the original's output, so one that it chokes on is another, and is not right.
	if _, ok := errors.AsType[*result.FaultError](err); ok {
		return result.Report{Verdict: result.WrongAnswer}, nil
	}
	return report, err
}

// failureOf is zero if a copy did as well as its original. It names no test, since that may be a secret.
func (j *copyJudge) failureOf(report result.Report) i18n.Message {
	switch report.Verdict {
	case result.Accepted:
		if j.original.problem.Scored && report.Score < min(j.earned, j.earned/100*copyScorePercent) {
			return i18n.Say("size.copy_scored_less")
		}
		return i18n.Message{}
	case result.CompileError:
		return i18n.Say("size.copy_did_not_compile")
	case result.WrongAnswer:
		return i18n.Say("size.copy_was_wrong")
	case result.RuntimeError:
		return i18n.Say("size.copy_crashed")
	default:
		return i18n.Say("size.copy_passed_a_limit")
	}
}

func withRoomForNoise(p *problem.Problem, language string) *problem.Problem {
	roomy := *p
	factor := p.Limits.Scaled(time.Second, language).Seconds()
	roomy.Limits.TimeFactors = map[string]float64{language: copyTimeFactor * factor}
	roomy.Limits.Memory = p.Limits.Memory * copyMemoryPercent / 100
	return &roomy
}
