package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing/fstest"
	"time"

	"quarry/internal/testenv"
)

// napPerTest is how long the program napping takes on a test.
const napPerTest = 500 * time.Millisecond

// echoAfter is a right program for a contestSite, which first runs a statement.
func echoAfter(statement string) string {
	return "#include <stdio.h>\n#include <unistd.h>\n" +
		`int main(void) { int n; scanf("%d", &n); ` + statement + `; printf("%d\n", n); }` + "\n"
}

var (
	prompt  = echoAfter("")
	napping = echoAfter(fmt.Sprintf("usleep(%d)", napPerTest.Microseconds()))
	// working takes about a quarter of a second of a core.
	working = echoAfter("volatile unsigned x = 1; for (int i = 0; i < 270000000; i++) x = x * x + i")
)

// slots measures how a site shares out its slots.
func (b *bench) slots() error {
	if err := b.givingWay(); err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	if err := b.spreading(); err != nil {
		return err
	}
	return b.takingOver()
}

func (b *bench) spreading() error {
	var site contestSite
	defer site.stop()
	if err := site.open(b.path("spreading"), 2); err != nil {
		return err
	}
	spread := func() error { return site.judge("", "slow", working) }
	inOrder := func() error { return site.judge("cup", "slow", working) }
	return b.atMost(0.6, "20 slow tests, with a second slot idle", "on one slot", schedule{rounds: 3, batch: 1},
		spread, inOrder)
}

// longWork begins something that has a program nap on every test of "slow", and returns what waits for its end.
type longWork func() (await func() error, err error)

// givingWay runs on a host of one core, so that builds have no other.
func (b *bench) givingWay() error {
	if err := setCores(b.allCores); err != nil {
		return err
	}
	if err := b.keepToOneCore(); err != nil {
		return err
	}
	var site contestSite
	defer site.stop()
	if err := site.open(b.path("giving-way"), 1); err != nil {
		return err
	}
	alone, err := b.medians(schedule{rounds: 5, batch: 1}, func() error { return site.judge("cup", "quick", prompt) })
	if err != nil {
		return err
	}
	var practice string
	for _, work := range []struct {
		name  string
		begin longWork
	}{
		{"practice", func() (await func() error, err error) {
			practice, err = site.submit("", "slow", napping)
			return func() error { return site.follow(practice) }, err
		}},
		{"a rejudge", func() (func() error, error) { return site.beginRejudge(practice) }},
		{"a build", func() (func() error, error) { return site.beginBuild("upload") }},
		{"an import", func() (func() error, error) { return site.beginBuild("import") }},
	} {
		longest, err := site.longestVerdictBehind(work.begin)
		if err != nil {
			return fmt.Errorf("behind %s: %w", work.name, err)
		}
		printTimes(1.1, "a contest's wait behind "+work.name, "one of its tests", longest-alone[0], napPerTest)
	}
	return nil
}

func (s *contestSite) beginRejudge(id string) (await func() error, err error) {
	await = func() error {
		for {
			if name, err := s.holder(); err != nil || name == "" {
				return err
			}
			time.Sleep(napPerTest)
		}
	}
	return await, s.admin.Call("POST", "/submissions/"+id+"/rejudge", struct{}{}, 202, nil)
}

func (s *contestSite) beginBuild(command string) (await func() error, err error) {
	files := echoPackage(slowTests)
	files["submissions/accepted/nap.c"] = &fstest.MapFile{Data: []byte(unique(napping))}
	sending, err := s.send(command, command+"ed", files)
	return func() error { return succeeded(sending) }, err
}

// longestVerdictBehind times six contest submissions in a row. Each is sent just as the long work has begun
// another test, which is the worst moment.
func (s *contestSite) longestVerdictBehind(begin longWork) (time.Duration, error) {
	await, err := begin()
	if err != nil {
		return 0, err
	}
	if _, err := s.awaitHolder(""); err != nil {
		return 0, err
	}
	var longest time.Duration
	for range 6 {
		time.Sleep(20 * time.Millisecond)
		start := time.Now()
		if err := s.judge("cup", "quick", prompt); err != nil {
			return 0, err
		}
		longest = max(longest, time.Since(start))
	}
	name, err := s.holder()
	if err != nil {
		return 0, err
	}
	if name == "" {
		return 0, errors.New("the long work ended before the contest's submissions did")
	}
	return longest, await()
}

// takingOver times how long a job goes without a worker, once its own has been killed or paused.
func (b *bench) takingOver() error {
	var site contestSite
	defer site.stop()
	if err := site.open(b.path("taking-over"), 0); err != nil {
		return err
	}
	if err := site.startWorker(); err != nil {
		return err
	}
	paused, err := site.timeTakeOver(syscall.SIGSTOP)
	if err != nil {
		return err
	}
	var killed time.Duration
	for range 3 {
		took, err := site.timeTakeOver(syscall.SIGKILL)
		if err != nil {
			return err
		}
		killed = max(killed, took)
	}
	printRow("a killed worker's job is taken up", ms(killed), "a paused one's", ms(paused),
		fmt.Sprintf("%.2fx", float64(killed)/float64(paused)), judged(killed <= 3*time.Second, "within 3 s"))
	return nil
}

func (s *contestSite) startWorker() error {
	env, err := s.workerEnv()
	if err != nil {
		return err
	}
	_, err = s.start(env, "worker started", "quarry-worker", "--workers", "1")
	return err
}

// timeTakeOver adds a worker to the one that is running, and leaves one of the two.
func (s *contestSite) timeTakeOver(signal syscall.Signal) (time.Duration, error) {
	if err := s.startWorker(); err != nil {
		return 0, err
	}
	id, err := s.submit("cup", "quick", echoAfter("sleep(2)"))
	if err != nil {
		return 0, err
	}
	name, err := s.awaitHolder("")
	if err != nil {
		return 0, err
	}
	victim := s.running[slices.IndexFunc(s.running, func(p *testenv.Process) bool {
		return strings.HasSuffix(name, fmt.Sprint(":", p.PID()))
	})]
	defer victim.Stop(syscall.SIGKILL)
	start := time.Now()
	if err := syscall.Kill(victim.PID(), signal); err != nil {
		return 0, err
	}
	if _, err := s.awaitHolder(name); err != nil {
		return 0, err
	}
	took := time.Since(start)
	return took, s.follow(id)
}
