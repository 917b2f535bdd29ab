package judge

import (
	"context"
	"errors"
	"sync"
	"time"

	"quarry/internal/problem"
	"quarry/internal/result"
)

const (
	// maxHelpers is how many spare slots one submission may have.
	maxHelpers = 7
	// recruitInterval is how long tests run before a spare slot is asked for, and between two requests.
	recruitInterval = 100 * time.Millisecond
)

// errDoubtful is of a run beside others, which might have ended otherwise alone.
var errDoubtful = errors.New("the run must be made again alone")

// helper is a borrowed slot.
type helper struct {
	// tryTest runs a test once. It can return errDoubtful.
	tryTest judgeTestFunc
	// loan ends when someone else needs the slot.
	loan     context.Context
	giveBack func()
}

// spreader runs tests early, on spare slots, before they are asked for.
//
// It decides nothing. Results are still asked for in order, so a wrong guess at what will be needed costs only
// time. Programs slow each other down through the memory that their cores share. So when a run that is asked for
// is doubtful, or failed through a fault of ours or the setter's, the spreading ends and the test is run alone.
type spreader struct {
	problem *problem.Problem
	// judgeAlone and tryTest use the submission's own slot.
	judgeAlone, tryTest judgeTestFunc
	// borrow reports false if no slot is spare.
	borrow      func(context.Context) (helper, bool)
	interval    time.Duration
	nextRecruit time.Time
	helping     sync.WaitGroup

	mu      sync.Mutex
	plan    runPlan
	helpers int
	isOver  bool
}

// get judges the test with this index. Only one goroutine may call it, and must call stop afterwards.
func (s *spreader) get(ctx context.Context, index int) (judgedTest, error) {
	test := s.problem.Tests[index]
	if s.isOver {
		return s.judgeAlone(ctx, test)
	}
	for {
		run, isOurs := s.ask(ctx, index)
		hasHelp := s.recruit(ctx)
		switch {
		case isOurs && !hasHelp:
			judged, err := s.judgeAlone(ctx, test)
			s.finish(run, judged, err)
			return judged, err
		case isOurs:
			s.perform(run, s.tryTest)
		default:
			s.workUntilDone(ctx, run)
		}
		if run.err == nil {
			return run.judged, nil
		}
		if !run.wasAbandoned || ctx.Err() != nil {
			s.stop()
			return s.judgeAlone(ctx, test)
		}
	}
}

// stop returns once the helpers have given their slots back.
func (s *spreader) stop() {
	s.mu.Lock()
	s.isOver = true
	s.plan.abandonWhere(func(int) bool { return true })
	s.mu.Unlock()
	s.helping.Wait()
}

func (s *spreader) ask(ctx context.Context, index int) (run *testRun, isOurs bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.plan.ask(ctx, index)
}

// claimAhead returns nil if no test is worth running early.
func (s *spreader) claimAhead(ctx context.Context) *testRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isOver {
		return nil
	}
	return s.plan.claimAhead(ctx)
}

// workUntilDone runs later tests while a helper has the one that was asked for.
func (s *spreader) workUntilDone(ctx context.Context, awaited *testRun) {
	for !awaited.isDone() {
		ahead := s.claimAhead(ctx)
		if ahead == nil {
			<-awaited.done
			return
		}
		s.perform(ahead, s.tryTest)
	}
}

// perform takes a panic for a doubtful run. If it comes again, it is in the goroutine that is ready for it.
func (s *spreader) perform(run *testRun, tryTest judgeTestFunc) {
	var judged judgedTest
	err := errDoubtful
	defer func() {
		_ = recover()
		s.finish(run, judged, err)
	}()
	judged, err = tryTest(run.ctx, s.problem.Tests[run.index])
}

func (s *spreader) finish(run *testRun, judged judgedTest, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	run.judged = judged
	run.err = err
	run.wasAbandoned = err != nil && run.ctx.Err() != nil
	s.plan.finish(run, err != nil || judged.Verdict != result.Accepted)
}

// recruit borrows what slots it can use, and reports whether any helper is at work.
func (s *spreader) recruit(ctx context.Context) bool {
	if s.nextRecruit.IsZero() {
		s.nextRecruit = time.Now().Add(s.interval)
	}
	if !time.Now().Before(s.nextRecruit) {
		for s.addHelper(ctx) {
		}
		s.nextRecruit = time.Now().Add(s.interval)
	}
	return s.countHelpers(0) > 0
}

// addHelper reports false if there is no slot, or no test for it.
func (s *spreader) addHelper(ctx context.Context) bool {
	if s.countHelpers(0) == maxHelpers || !s.hasAhead() {
		return false
	}
	h, isSpare := s.borrow(ctx)
	if !isSpare {
		return false
	}
	first := s.claimAhead(ctx)
	s.countHelpers(+1)
	s.helping.Go(func() {
		defer s.countHelpers(-1)
		defer h.giveBack()
		s.help(ctx, h, first)
	})
	return true
}

func (s *spreader) hasAhead() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.plan.hasAhead()
}

// countHelpers returns how many there are after a change.
func (s *spreader) countHelpers(change int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.helpers += change
	return s.helpers
}

// help runs test after test, and drops the one in hand as soon as the slot is wanted.
func (s *spreader) help(ctx context.Context, h helper, run *testRun) {
	for run != nil {
		stopWatching := context.AfterFunc(h.loan, run.abandon)
		s.perform(run, h.tryTest)
		if !stopWatching() {
			return
		}
		run = s.claimAhead(ctx)
	}
}
