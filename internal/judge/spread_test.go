package judge

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
)

// A test's input begins with a letter that says how the program does on it.
const (
	passes      = 'a'
	isWrong     = 'w'
	timesOut    = 't'
	onlyAlone   = 'n' // it passes, unless other runs slow it down
	breaksJudge = 'e'
)

func randomProblem(random *rand.Rand) *problem.Problem {
	p := &problem.Problem{}
	p.Scored = random.IntN(3) > 0
	root := &problem.Group{Name: "secret", Aggregation: problem.Sum, Max: new(unit.Score)}
	for g := range 1 + random.IntN(4) {
		group := &problem.Group{Name: fmt.Sprint("secret/", g), Max: new(20 * unit.Point)}
		group.Aggregation = []problem.Aggregation{problem.Sum, problem.Min, problem.PassFail}[random.IntN(3)]
		if g > 0 && random.IntN(3) == 0 {
			group.Requires = []string{fmt.Sprint("secret/", random.IntN(g))}
		}
		for range 1 + random.IntN(8) {
			behaviour := passes
			if n := random.IntN(60); n < 8 {
				behaviour = []rune{isWrong, isWrong, isWrong, isWrong, timesOut, onlyAlone, onlyAlone, breaksJudge}[n]
			}
			input := blob.ID(fmt.Sprintf("%c%d", behaviour, random.IntN(40))) // some come twice
			group.Members = append(group.Members, problem.Member{Test: len(p.Tests)})
			p.Tests = append(p.Tests, problem.Test{Name: fmt.Sprint(len(p.Tests)), Input: input})
		}
		root.Members = append(root.Members, problem.Member{Group: group})
		*root.Max += *group.Max
	}
	p.Secret.Scoring = root
	return p
}

func judgeByLetter(_ context.Context, test problem.Test) (judgedTest, error) {
	verdict := result.Accepted
	switch test.Input[0] {
	case isWrong:
		verdict = result.WrongAnswer
	case timesOut:
		verdict = result.TimeLimit
	case breaksJudge:
		return judgedTest{}, errors.New("the checker broke")
	}
	return judgedTest{TestResult: result.TestResult{Verdict: verdict, Output: string(test.Input)}}, nil
}

// slotsAtRandom are spare slots whose runs take any time, and which are wanted back at any moment.
type slotsAtRandom struct {
	t             *testing.T
	mu            sync.Mutex
	random        *rand.Rand
	lent, running atomic.Int32
	helped        *atomic.Int32
}

func (s *slotsAtRandom) moment() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Duration(s.random.IntN(200)) * time.Microsecond
}

func (s *slotsAtRandom) try(ctx context.Context, test problem.Test) (judgedTest, error) {
	s.running.Add(1)
	defer s.running.Add(-1)
	select {
	case <-time.After(s.moment()):
	case <-ctx.Done():
		return judgedTest{}, ctx.Err()
	}
	if test.Input[0] == timesOut || test.Input[0] == onlyAlone {
		return judgedTest{}, errDoubtful
	}
	return judgeByLetter(ctx, test)
}

func (s *slotsAtRandom) judgeAlone(ctx context.Context, test problem.Test) (judgedTest, error) {
	if s.running.Load() > 0 {
		s.t.Errorf("test %s was to run alone, and had company", test.Name)
	}
	return judgeByLetter(ctx, test)
}

func (s *slotsAtRandom) borrow(ctx context.Context) (helper, bool) {
	if s.lent.Load() == 3 || s.moment() < 50*time.Microsecond {
		return helper{}, false
	}
	s.lent.Add(1)
	loan, cancel := context.WithTimeout(ctx, 20*s.moment())
	try := func(ctx context.Context, test problem.Test) (judgedTest, error) {
		s.helped.Add(1)
		return s.try(ctx, test)
	}
	return helper{tryTest: try, loan: loan, giveBack: func() { cancel(); s.lent.Add(-1) }}, true
}

func TestSpreadTestsGiveTheReportOfTestsRunInOrder(t *testing.T) {
	var helped atomic.Int32
	for seed := range uint64(250) {
		random := rand.New(rand.NewPCG(seed, 18))
		p := randomProblem(random)
		var want, got result.Report
		wantErr := judgeTests(t.Context(), newTestResults(p, judgeByLetter, Options{}), &want)

		slots := &slotsAtRandom{t: t, random: random, helped: &helped}
		results := newTestResults(p, nil, Options{})
		results.spreader = &spreader{
			problem: p, plan: newRunPlan(p), judgeAlone: slots.judgeAlone, tryTest: slots.try, borrow: slots.borrow,
		}
		err := judgeTests(t.Context(), results, &got)
		results.spreader.stop()
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: got %+v and %v, want %+v and %v", seed, got, err, want, wantErr)
		}
		if slots.lent.Load() != 0 {
			t.Fatalf("seed %d: %d slots were not given back", seed, slots.lent.Load())
		}
	}
	if helped.Load() < 250 {
		t.Errorf("spare slots ran only %d tests", helped.Load())
	}
}

func TestAFailureEndsTheEarlyRunsThatNoLongerMatter(t *testing.T) {
	p := &problem.Problem{}
	for _, input := range []blob.ID{"a1", "w2", "a3", "a4"} {
		p.Tests = append(p.Tests, problem.Test{Name: string(input), Input: input})
	}
	// The helper has the second test, and fails it only when the submission's own slot has begun the third.
	thirdBegun := make(chan struct{})
	try := func(ctx context.Context, test problem.Test) (judgedTest, error) {
		switch test.Name {
		case "w2":
			<-thirdBegun
		case "a3":
			close(thirdBegun)
			<-ctx.Done()
			return judgedTest{}, ctx.Err()
		case "a4":
			t.Error("a test after the failure was begun")
		}
		return judgeByLetter(ctx, test)
	}
	lent := false
	borrow := func(ctx context.Context) (helper, bool) {
		defer func() { lent = true }()
		return helper{tryTest: try, loan: ctx, giveBack: func() {}}, !lent
	}
	results := newTestResults(p, nil, Options{})
	results.spreader = &spreader{problem: p, plan: newRunPlan(p), judgeAlone: try, tryTest: try, borrow: borrow}
	defer results.spreader.stop()
	var report result.Report
	if err := judgeTests(t.Context(), results, &report); err != nil || len(report.Tests) != 2 {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestARunBesideOthersIsDoubtedWhereSpeedCouldHaveMattered(t *testing.T) {
	for _, c := range []struct {
		verdict  result.Verdict
		cpuMS    int
		credits  credits
		doubtful bool
	}{
		{result.Accepted, 990, nil, false},
		{result.Accepted, 500, make(credits, 1), false},
		{result.Accepted, 900, make(credits, 1), true},
		{result.WrongAnswer, 500, nil, false},
		{result.WrongAnswer, 900, nil, true},
		{result.TimeLimit, 1010, nil, true},
		{result.TimeLimit, 10, nil, true}, // on the wall clock
	} {
		a := &attempt{Usage: sandbox.Usage{CPU: time.Duration(c.cpuMS) * time.Millisecond}, timeLimit: time.Second}
		judged := judgedTest{TestResult: result.TestResult{Verdict: c.verdict}, credits: c.credits}
		if got := isDoubtful(a, judged); got != c.doubtful {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
