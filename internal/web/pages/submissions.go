package pages

import (
	"errors"

	"quarry/internal/app"
	"quarry/internal/judge"
	"quarry/internal/store"
	"quarry/internal/textenc"
)

func (s *Site) submissions(v *visit) error {
	filter := app.SubmissionFilter{User: v.Query("user"), Problem: v.Query("problem"), Contest: v.Query("contest"), Language: v.Query("language"), Verdict: v.Query("verdict")}
	page, err := s.app.Submissions(v.ctx, v.caller, filter, v.page())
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
	Failed *judge.TestResult // if the reader may see what the program did on it
	// Stress is the search for a small failing input, if one can be made. Its ID is 0 until it is asked for.
	Stress *store.Trial
}

func (s *Site) submissionPage(v *visit, id string) (*submissionPage, error) {
	submission, err := s.app.Submission(v.ctx, v.caller, id)
	if err != nil {
		return nil, err
	}
	file, err := s.app.Source(v.ctx, v.caller, id)
	if err != nil {
		return nil, err
	}
	page := &submissionPage{Submission: submission, Source: textenc.Printable(textenc.Decode(file.Content))}
	if submission.Report != nil {
		for _, test := range submission.Report.Tests {
			if test.Verdict == judge.Accepted {
				page.Passed++
			} else if test.Outcome != "" && page.Failed == nil {
				page.Failed = &test
			}
		}
	}
	return page, nil
}

func (s *Site) submission(v *visit) error {
	page, err := s.submissionPage(v, v.Param("id"))
	if err != nil {
		return err
	}
	if trial, err := s.app.StressResult(v.ctx, v.caller, v.Param("id")); err == nil || errors.Is(err, app.ErrNotAsked) {
		page.Stress = &trial
	}
	if page.Status != store.Done || page.Stress != nil && page.Stress.ID != 0 && page.Stress.Status != store.Done {
		v.Header("Refresh", "1")
	}
	s.withBar(v, page.Contest)
	return s.show(v, "submission", v.locale.Say("page.submission", "ID", page.ID), page)
}

func (s *Site) source(v *visit) error {
	file, err := s.app.Source(v.ctx, v.caller, v.Param("id"))
	return v.send(file.Download(), err)
}
