package judge

import (
	"context"

	"quarry/internal/problem"
)

// testRun is a test that some slot has begun. Its outcome may be read once it is done.
type testRun struct {
	index   int
	ctx     context.Context
	abandon context.CancelFunc
	done    chan struct{}

	judged       judgedTest
	err          error
	wasAbandoned bool
}

func (r *testRun) isDone() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// runPlan guesses which tests will be asked for, and knows which have been begun.
type runPlan struct {
	tests []problem.Test
	// decidedUntil has, for each test, the index before which no later test matters once it has failed.
	decidedUntil []int
	isMoot       []bool

	byContent map[string]*testRun
	running   map[*testRun]bool
	asked     int // the index that was asked for last
	ahead     int // no test before this one is left to run early
}

func newRunPlan(p *problem.Problem) runPlan {
	return runPlan{
		tests:        p.Tests,
		decidedUntil: decidedUntil(p),
		isMoot:       make([]bool, len(p.Tests)),
		byContent:    map[string]*testRun{},
		running:      map[*testRun]bool{},
	}
}

// decidedUntil looks no further than a test's own group. What a failure means for others is seen when they are
// passed over.
func decidedUntil(p *problem.Problem) []int {
	until := make([]int, len(p.Tests))
	if !p.Scored {
		for i := range until {
			until[i] = len(p.Tests)
		}
		return until
	}
	p.Secret.Scoring.Walk(func(g *problem.Group) {
		end := 0
		for _, member := range g.Members {
			end = max(end, member.Test+1)
		}
		for _, member := range g.Members {
			if member.Group == nil && stopsAfterFailure(g, member) {
				until[member.Test] = end
			}
		}
	})
	return until
}

// ask returns the run of a test whose result is needed now. If it is ours, the caller must make it and finish it.
func (p *runPlan) ask(ctx context.Context, index int) (run *testRun, isOurs bool) {
	p.asked = index
	p.abandonWhere(func(other int) bool { return other < index })
	if run := p.byContent[contentOf(p.tests[index])]; run != nil {
		return run, false
	}
	return p.begin(ctx, index), true
}

func (p *runPlan) hasAhead() bool {
	for p.ahead = max(p.ahead, p.asked+1); p.ahead < len(p.tests); p.ahead++ {
		if !p.isMoot[p.ahead] && p.byContent[contentOf(p.tests[p.ahead])] == nil {
			return true
		}
	}
	return false
}

// claimAhead returns nil, or a run that the caller must make and finish.
func (p *runPlan) claimAhead(ctx context.Context) *testRun {
	if !p.hasAhead() {
		return nil
	}
	return p.begin(ctx, p.ahead)
}

func (p *runPlan) begin(ctx context.Context, index int) *testRun {
	run := &testRun{index: index, done: make(chan struct{})}
	run.ctx, run.abandon = context.WithCancel(ctx)
	p.byContent[contentOf(p.tests[index])] = run
	p.running[run] = true
	return run
}

// finish takes a run whose outcome has been filled in. An abandoned test can be begun again.
func (p *runPlan) finish(run *testRun, hasFailed bool) {
	defer close(run.done)
	run.abandon()
	delete(p.running, run)
	switch {
	case run.wasAbandoned:
		delete(p.byContent, contentOf(p.tests[run.index]))
		p.ahead = min(p.ahead, run.index)
	case hasFailed:
		for later := run.index + 1; later < p.decidedUntil[run.index]; later++ {
			p.isMoot[later] = true
		}
		p.abandonWhere(func(other int) bool { return p.isMoot[other] && other != p.asked })
	}
}

func (p *runPlan) abandonWhere(isUnwanted func(index int) bool) {
	for run := range p.running {
		if isUnwanted(run.index) {
			run.abandon()
		}
	}
}
