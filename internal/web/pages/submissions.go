package pages

import (
	"errors"
	"slices"

	"quarry/internal/app"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

func (s *Site) submissions(v *visit) error {
	filter := app.SubmissionFilter{User: v.Query("user"), Problem: v.Query("problem"), Contest: v.Query("contest"), Language: v.Query("language"), Verdict: v.Query("verdict")}
	page := struct {
		app.Page[store.Submission]
		Languages []store.Language
	}{}
	var err error
	if page.Page, err = s.app.Submissions(v.ctx, v.caller, filter, v.page()); err == nil {
		page.Languages, err = s.app.Languages(v.ctx)
	}
	s.withBar(v, filter.Contest)
	return s.showUnless(err, v, "submissions", v.locale.Say("page.submissions"), page)
}

// withBar gives a page the bar of a contest, if there is one of that name.
func (s *Site) withBar(v *visit, slug string) {
	if slug == "" {
		return
	}
	if c, err := s.app.Contest(v.ctx, v.caller, slug); err == nil {
		v.contest = &c
	}
}

type submissionPage struct {
	store.Submission
	Source string
	Passed int
	Failed *result.TriedTest // if the reader may see what the program did on it
	// Stress is the search for a small failing input, if one can be made. Its ID is 0 until it is asked for.
	Stress *store.Trial
	// NextUp is where to go after a solve.
	NextUp *level
}

// Found is the small failing input as a test.
func (p *submissionPage) Found() result.TriedTest {
	s := p.Stress.Result.Stress
	return result.TriedTest{TestResult: result.TestResult{Verdict: s.Verdict, Output: s.Actual, Stderr: s.Stderr}, Input: s.Input, Expected: s.Expected}
}

func (s *Site) sourceText(v *visit, id string) (string, error) {
	file, err := s.app.Source(v.ctx, v.caller, id)
	return textenc.Printable(textenc.Decode(file.Content)), err
}

func (s *Site) submissionPage(v *visit, id string, samples []problem.Sample) (page *submissionPage, err error) {
	page = &submissionPage{}
	if page.Submission, err = s.app.Submission(v.ctx, v.caller, id); err != nil {
		return nil, err
	}
	if page.Source, err = s.sourceText(v, id); err != nil || page.Report == nil {
		v.waiting = true
		return page, err
	}
	for _, test := range page.Report.Tests {
		if test.Verdict == result.Accepted {
			page.Passed++
		} else if !test.Outcome.IsZero() && page.Failed == nil {
			page.Failed = &result.TriedTest{TestResult: test}
			if i := slices.IndexFunc(samples, func(s problem.Sample) bool { return s.Name == test.Name }); i >= 0 {
				page.Failed.Input, page.Failed.Expected = samples[i].Input, samples[i].Output
			}
		}
	}
	if page.Puzzle == nil && page.Report.Verdict.FailedATest() {
		if trial, err := s.app.StressResult(v.ctx, v.caller, id); err == nil || errors.Is(err, app.ErrNotAsked) {
			page.Stress, v.waiting = &trial, trial.ID != 0 && trial.Status != store.Done
		}
	}
	return page, nil
}

func (s *Site) submission(v *visit) error {
	stored, err := s.app.Submission(v.ctx, v.caller, v.Param("id"))
	if err != nil {
		return err
	}
	judged, _ := s.app.ProblemAt(v.ctx, v.caller, stored.Problem, stored.Version) // one that is closed to the reader shows no samples
	page, err := s.submissionPage(v, v.Param("id"), judged.Content.Samples)
	s.withBar(v, stored.Contest)
	return s.showUnless(err, v, "submission", v.locale.Say("page.submission", "ID", stored.ID), page)
}

func (s *Site) compare(v *visit) error {
	page := struct {
		Old, New store.Submission
		Lines    []changedLine
	}{}
	var errs [4]error
	var sources [2]string
	page.Old, errs[0] = s.app.Submission(v.ctx, v.caller, v.Query("with"))
	page.New, errs[1] = s.app.Submission(v.ctx, v.caller, v.Param("id"))
	sources[0], errs[2] = s.sourceText(v, v.Query("with"))
	sources[1], errs[3] = s.sourceText(v, v.Param("id"))
	page.Lines = changes(sources[0], sources[1])
	s.withBar(v, page.New.Contest)
	return s.showUnless(errors.Join(errs[:]...), v, "compare", v.locale.Say("page.compare", "Old", page.Old.ID, "New", page.New.ID), page)
}

func (s *Site) source(v *visit) error {
	file, err := s.app.Source(v.ctx, v.caller, v.Param("id"))
	return v.send(file.Download(), err)
}

func (s *Site) stress(v *visit) error {
	trial, err := s.app.Stress(v.ctx, v.caller, v.Param("id"))
	return v.then(v.back("/submissions/"+app.FormatID(trial.SubmissionID)), err)
}

func (v *visit) stream(steps <-chan app.Step, err error) error {
	if err == nil {
		httpx.Progress(v.Context, v.locale, steps)
	}
	return err
}

func (s *Site) followSubmission(v *visit) error {
	return v.stream(s.app.FollowSubmission(v.ctx, v.caller, v.Param("id")))
}

func (s *Site) followTrial(v *visit) error {
	return v.stream(s.app.FollowTrial(v.ctx, v.caller, store.TrialKind(v.Param("kind")), v.Param("id")))
}
