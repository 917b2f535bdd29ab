package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing/fstest"

	"quarry/internal/judge"
	"quarry/internal/testenv"
)

// queued is how many submissions make a turn. Each is another user's, as in a contest.
const queued = 24

// throughput times a queue of C++ submissions through a real site and one or two workers of a slot
// each, beside the engine alone. Everything shares all the cores.
func (b *bench) throughput() error {
	text, err := programs.ReadFile("programs/main.cpp")
	if err != nil {
		return err
	}
	source := func() string { return fmt.Sprintf("%s// %d\n", text, rand.Uint64()) }
	files, err := b.sortingPackage()
	if err != nil {
		return err
	}
	built, err := b.build(files)
	if err := cmp.Or(err, setCores(b.allCores)); err != nil {
		return err
	}
	users, second, stop, err := b.platform(files)
	defer stop()
	if err != nil {
		return err
	}
	withTwo := func() error { return judgeAll(users, source) }
	withOne := func() error {
		return errors.Join(syscall.Kill(second.PID(), syscall.SIGSTOP), withTwo(), syscall.Kill(second.PID(), syscall.SIGCONT))
	}
	times, err := b.medians(schedule{rounds: 5, batch: 1}, withOne, withTwo, func() error {
		slot, err := b.engine.Acquire(b.ctx)
		if err != nil {
			return err
		}
		defer slot.Release()
		for i := 0; i < queued && err == nil; i++ {
			report, judgeErr := slot.Judge(b.ctx, built, judge.Submission{Language: "cpp", Source: []byte(source())})
			err = accepted(report.Verdict, judgeErr)
		}
		return err
	})
	if err == nil {
		printRates(0.85, "C++ verdicts through the platform", "the engine alone", times[0]/queued, times[2]/queued)
		printRates(1.7, "the same with two workers", "with one", times[1]/queued, times[0]/queued)
	}
	return err
}

func (b *bench) sortingPackage() (fs.FS, error) {
	tests, err := b.sortingTests()
	files := fstest.MapFS{"problem.yaml": {Data: []byte("name: Sort\nlimits: {time_limit: 2, memory: 256}\n")}}
	for _, t := range tests {
		input, readErr := os.ReadFile(t.inputFile)
		files["data/secret/"+t.Name+".in"], files["data/secret/"+t.Name+".ans"] = &fstest.MapFile{Data: input}, &fstest.MapFile{Data: []byte(t.answer)}
		err = errors.Join(err, readErr)
	}
	return files, err
}

// platform runs `quarry up` with no slot and two workers beside it, and publishes a package as "sort".
func (b *bench) platform(files fs.FS) (users []testenv.Client, lastWorker *testenv.Process, stop func(), err error) {
	var running []*testenv.Process
	stop = func() {
		for i := range running {
			running[len(running)-1-i].Stop(syscall.SIGTERM)
		}
	}
	self, err := os.Executable()
	// run returns the last group of a pattern that the program prints. After a failure it does nothing.
	run := func(env []string, pattern, program string, args ...string) (match string) {
		var p *testenv.Process
		if err == nil {
			p, err = testenv.Start(env, filepath.Join(filepath.Dir(self), program), args...)
		}
		if err == nil {
			running = append(running, p)
			match, err = p.Await(pattern)
		}
		return match
	}
	data := b.dir + "/platform"
	site := testenv.Client{Site: run([]string{"QUARRY_ADMIN_PASSWORD=" + testenv.Password}, `Ready for submissions at (\S+)`,
		"quarry", "up", "--data", data, "--addr", "127.0.0.1:0", "--workers", "0")}
	if err != nil {
		return nil, nil, stop, err
	}
	env, envErr := os.ReadFile(data + "/env")
	admin, signInErr := site.SignIn("admin", testenv.Password)
	err = errors.Join(envErr, signInErr, os.CopyFS(data+"/sort", files))
	run([]string{"QUARRY_TOKEN=" + admin.Token}, "is published", "quarry", "upload", data+"/sort", "--publish", "--server", site.Site)
	for range 2 {
		run(strings.Fields(string(env)), "worker started", "quarry-worker", "--workers", "1")
	}
	for i := 0; i < queued && err == nil; i++ {
		var user testenv.Client
		user, err = site.As(fmt.Sprint("u", i))
		users = append(users, user)
	}
	return users, running[len(running)-1], stop, err
}

// judgeAll follows each submission as a page does, since polling would take a core's worth.
func judgeAll(users []testenv.Client, source func() string) (err error) {
	ids := make([]string, len(users))
	for i, user := range users {
		if ids[i], err = user.Submit("sort", "cpp", source()); err != nil {
			return err
		}
	}
	for i, user := range users {
		_, err := user.Do("GET", "/submissions/"+ids[i]+"/events", nil)
		done, awaitErr := user.Await(ids[i], "done")
		if err := accepted(done.Verdict, cmp.Or(err, awaitErr)); err != nil {
			return err
		}
	}
	return nil
}
