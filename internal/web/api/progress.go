package api

import (
	"quarry/internal/contest"
	"quarry/internal/site/grades"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerProgress() {
	route(s, guarded(get("/contests/{slug}/progress", "get-progress")), s.getProgress)
}

func (s server) getProgress(r request, in *SlugPath) (wire.ContestProgress, error) {
	c, err := s.site.Contests.GetAsStaff(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.ContestProgress{}, err
	}
	progress, err := s.site.Grades.Progress(r.ctx, c)
	if err != nil {
		return wire.ContestProgress{}, err
	}
	return wire.ContestProgress{
		Entrants:   progress.Entrants,
		NotStarted: usersOf(progress.NotStarted),
		Problems:   jsonList(progress.Problems, newProblemProgress),
	}, nil
}

func usersOf(entrants []contest.Identity) []string {
	return jsonList(entrants, func(who contest.Identity) string { return who.User })
}

func newProblemProgress(p grades.ProblemProgress) wire.ProblemProgress {
	return wire.ProblemProgress{
		Slug:       p.Slug,
		Solved:     p.Solved,
		Stuck:      jsonList(p.Stuck, newStuckEntrant),
		Waiting:    usersOf(p.Waiting),
		NotStarted: usersOf(p.NotStarted),
		Tests:      jsonList(p.Tests, newFailingTest),
		Inputs:     jsonList(p.Inputs, newFailingInput),
	}
}

func newStuckEntrant(stuck grades.Stuck) wire.StuckEntrant {
	return wire.StuckEntrant{
		User:       stuck.User,
		Tries:      stuck.Tries,
		Submission: httpx.FormatID(stuck.Latest.ID),
		Verdict:    stuck.Latest.Verdict,
	}
}

func newFailingTest(test store.FailedTest) wire.FailingTest {
	return wire.FailingTest{
		Number:     test.Number,
		Name:       test.Name,
		Sample:     test.Sample,
		Verdict:    test.Verdict,
		Entrants:   test.Count,
		Submission: httpx.FormatID(test.Example),
	}
}

func newFailingInput(input grades.FailedInput) wire.FailingInput {
	return wire.FailingInput{
		Call:       input.Call,
		Expected:   input.Expected,
		Entrants:   input.Count,
		Submission: httpx.FormatID(input.Example),
	}
}
