package verify

import (
	"context"
	"errors"
	"path"

	"quarry/internal/base/i18n"
	"quarry/internal/importer/archive"
	"quarry/internal/judge"
	"quarry/internal/judge/answers"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/result"
)

// holdsAnswers reports whether a solution is a set of answer files. One of an output-only problem may also be the
// program that makes them.
func (v *verifier) holdsAnswers(s problem.Solution) bool {
	if !v.OutputOnly {
		return false
	}
	return path.Ext(s.Path) == ".zip" || answers.ForTests(&v.built.Facts).IsAnsweredIn(v.FS, s.Path)
}

// checkAnswers is checkSolution for such a set.
func (v *verifier) checkAnswers(ctx context.Context, s problem.Solution) (result.Verdict, error) {
	if len(s.Promises) == 0 {
		v.warnings.Add(s.Path, i18n.Say("verify.skipped_folder", "folder", s.Folder))
		return "", nil
	}
	packed, err := answers.ForTests(&v.built.Facts).PackFrom(v.FS, s.Path)
	if unreadable, ok := errors.AsType[*archive.Error](err); ok {
		return "", result.Fault(s.Path, unreadable.Message())
	}
	if err != nil {
		return "", err
	}
	submission := judge.Submission{Language: answers.Language, Source: packed}
	report, err := v.slot.JudgeWith(ctx, v.built, submission, judge.Options{EveryTest: true})
	if err != nil {
		return "", err
	}
	run := reference.Run{Toolchain: &lang.Toolchain{Language: &lang.Language{ID: answers.Language}}, Report: report}
	row := v.describe(s, run)
	row.AsPromised = v.checkPromises(s, run)
	v.solutions = append(v.solutions, row)
	return row.Verdict, nil
}
