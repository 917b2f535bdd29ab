package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing/fstest"

	"quarry/internal/problem"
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
	source := string(text)
	files, err := b.sortingPackage()
	if err != nil {
		return err
	}
	built, err := b.build(files)
	if err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	var quarry platform
	defer quarry.stop()
	if err := quarry.open(b.path("platform"), files); err != nil {
		return err
	}
	withOne := func() error { return quarry.judgeWithOneWorker(source) }
	withTwo := func() error { return quarry.judgeAll(source) }
	engineAlone := func() error { return b.judgeInTurn(built, source) }
	times, err := b.medians(schedule{rounds: 5, batch: 1}, withOne, withTwo, engineAlone)
	if err != nil {
		return err
	}
	one, two, alone := times[0]/queued, times[1]/queued, times[2]/queued
	printRates(0.85, "C++ verdicts through the platform", "the engine alone", one, alone)
	printRates(1.7, "the same with two workers", "with one", two, one)
	return nil
}

func (b *bench) sortingPackage() (fs.FS, error) {
	tests, err := b.sortingTests()
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{"problem.yaml": {Data: []byte("name: Sort\nlimits: {time_limit: 2, memory: 256}\n")}}
	for _, t := range tests {
		input, err := os.ReadFile(t.inputFile)
		if err != nil {
			return nil, err
		}
		files["data/secret/"+t.Name+".in"] = &fstest.MapFile{Data: input}
		files["data/secret/"+t.Name+".ans"] = &fstest.MapFile{Data: []byte(t.answer)}
	}
	return files, nil
}

// judgeInTurn judges a whole queue on one slot of this process.
func (b *bench) judgeInTurn(p *problem.Problem, source string) error {
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	for range queued {
		if err := b.judgeRight(slot, p, "cpp", unique(source)); err != nil {
			return err
		}
	}
	return nil
}

// platform is `quarry up` with no slot, and two workers beside it.
type platform struct {
	processes
	users []testenv.Client
}

// open starts the platform, publishes a package as "sort", and registers the users.
func (p *platform) open(data string, files fs.FS) error {
	site, err := p.startSite([]string{"QUARRY_ADMIN_PASSWORD=" + testenv.Password}, data, 0)
	if err != nil {
		return err
	}
	if err := p.publish(site, data+"/sort", files); err != nil {
		return err
	}
	if err := p.startWorkers(data); err != nil {
		return err
	}
	for i := range queued {
		user, err := site.As(fmt.Sprint("u", i))
		if err != nil {
			return err
		}
		p.users = append(p.users, user)
	}
	return nil
}

func (p *platform) publish(site testenv.Client, dir string, files fs.FS) error {
	admin, err := site.SignIn("admin", testenv.Password)
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	env := []string{"QUARRY_TOKEN=" + admin.Token}
	_, err = p.start(env, "is published", "quarry", "upload", dir, "--publish", "--server", site.Site)
	return err
}

func (p *platform) startWorkers(data string) error {
	text, err := os.ReadFile(data + "/env")
	if err != nil {
		return err
	}
	env := strings.Fields(string(text))
	for range 2 {
		if _, err := p.start(env, "worker started", "quarry-worker", "--workers", "1"); err != nil {
			return err
		}
	}
	return nil
}

// judgeWithOneWorker is judgeAll while the second worker is paused.
func (p *platform) judgeWithOneWorker(source string) error {
	second := p.last().PID()
	if err := syscall.Kill(second, syscall.SIGSTOP); err != nil {
		return err
	}
	judgeErr := p.judgeAll(source)
	resumeErr := syscall.Kill(second, syscall.SIGCONT)
	return errors.Join(judgeErr, resumeErr)
}

// judgeAll has each user submit, and follows the submissions as a page does, since polling would take
// a core's worth.
func (p *platform) judgeAll(source string) error {
	ids := make([]string, len(p.users))
	for i, user := range p.users {
		id, err := user.Submit("sort", "cpp", unique(source))
		if err != nil {
			return err
		}
		ids[i] = id
	}
	for i, user := range p.users {
		// The stream of events ends with the verdict.
		if _, err := user.Do("GET", "/submissions/"+ids[i]+"/events", nil); err != nil {
			return err
		}
		if err := awaitAccepted(user, ids[i]); err != nil {
			return err
		}
	}
	return nil
}
