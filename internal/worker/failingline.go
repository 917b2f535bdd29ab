package worker

import (
	"context"
	"fmt"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

// maxLineText is how many characters of a failing line are kept.
const maxLineText = 400

func tryFailingLine(ctx context.Context, task trialTask) (trialOutcome, error) {
	submission, timeFactors, err := task.job.readSubmission(ctx, task.trial.SubmissionID)
	if err != nil {
		return trialOutcome{}, err
	}
	if !timeFactors {
		task.problem.Limits.TimeFactors = nil
	}
	number, err := task.slot.FailingLine(ctx, task.problem, submission)
	if err != nil {
		return trialOutcome{}, err
	}
	line := &store.FailingLine{Number: number, Text: lineOf(submission.Source, number)}
	return trialOutcome{TrialResult: store.TrialResult{Line: line}}, nil
}

// lineOf is "" for a line that the source does not have.
func lineOf(source []byte, number int) string {
	for line := range strings.Lines(textenc.Printable(textenc.Decode(source))) {
		number--
		if number == 0 {
			return fmt.Sprintf("%.*s", maxLineText, strings.TrimSpace(line))
		}
	}
	return ""
}
