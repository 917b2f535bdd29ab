package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"quarry/internal/testenv"
)

// slowTests is how many tests the problem "slow" has.
const slowTests = 20

// contestSite is `quarry up` with the problems "slow" and "quick", in which a program prints the number that it
// reads. Its one user is entered in a contest of both, which has its tests run in order.
type contestSite struct {
	processes
	data        string
	admin, user testenv.Client
}

func (s *contestSite) open(data string, slots int) error {
	s.data = data
	stranger, err := s.startSite([]string{"QUARRY_ADMIN_PASSWORD=" + testenv.Password}, data, slots)
	if err != nil {
		return err
	}
	if s.admin, err = stranger.SignIn("admin", testenv.Password); err != nil {
		return err
	}
	if s.user, err = stranger.As("bench"); err != nil {
		return err
	}
	for slug, tests := range map[string]int{"slow": slowTests, "quick": 1} {
		upload, err := s.send("upload", slug, echoPackage(tests))
		if err != nil {
			return err
		}
		if err := succeeded(upload); err != nil {
			return err
		}
	}
	return s.makeContest()
}

func echoPackage(tests int) fstest.MapFS {
	files := fstest.MapFS{"problem.yaml": {Data: []byte("name: Echo\nlimits: {time_limit: 2, memory: 256}\n")}}
	for i := range tests {
		number := &fstest.MapFile{Data: fmt.Appendln(nil, i)}
		files[fmt.Sprintf("data/secret/%02d.in", i)] = number
		files[fmt.Sprintf("data/secret/%02d.ans", i)] = number
	}
	return files
}

// send starts `quarry upload` or `quarry import` on a package.
func (s *contestSite) send(command, slug string, files fstest.MapFS) (*testenv.Process, error) {
	dir := s.data + "/" + slug
	if err := os.CopyFS(dir, files); err != nil {
		return nil, err
	}
	env := []string{"QUARRY_TOKEN=" + s.admin.Token}
	if _, err := s.start(env, "", "quarry", command, dir, "--publish", "--server", s.admin.Site); err != nil {
		return nil, err
	}
	return s.last(), nil
}

func succeeded(command *testenv.Process) error {
	if status := command.Wait(); status != 0 {
		return fmt.Errorf("a command exited with status %d: %s", status, command.Output())
	}
	return nil
}

func (s *contestSite) makeContest() error {
	type object = map[string]any
	form := object{
		"slug":           "cup",
		"title":          "Cup",
		"format":         "icpc",
		"tests_in_order": true,
		"starts_at":      time.Now().Add(-time.Minute),
		"ends_at":        time.Now().Add(time.Hour),
		"sectors":        []object{{"name": "All", "problems": []object{{"slug": "slow"}, {"slug": "quick"}}}},
	}
	if err := s.admin.Call("POST", "/contests", form, 201, nil); err != nil {
		return err
	}
	return s.admin.Call("PUT", "/contests/cup/entries/bench", object{}, 204, nil)
}

// submit sends a program in C. The contest is "" for practice, which the admin sends.
func (s *contestSite) submit(contest, problem, source string) (id string, err error) {
	if contest == "" {
		return s.admin.Submit(problem, "c", unique(source))
	}
	var receipt testenv.Submission
	draft := map[string]string{"contest": contest, "problem": problem, "language": "c", "source": unique(source)}
	err = s.user.Call("POST", "/submissions", draft, 202, &receipt)
	return receipt.ID, err
}

// follow waits as a page does, since polling would take much of a core.
func (s *contestSite) follow(id string) error {
	if _, err := s.admin.Do("GET", "/submissions/"+id+"/events", nil); err != nil {
		return err
	}
	return awaitAccepted(s.admin, id)
}

func (s *contestSite) judge(contest, problem, source string) error {
	id, err := s.submit(contest, problem, source)
	if err != nil {
		return err
	}
	return s.follow(id)
}

// workerEnv is the settings of another worker.
func (s *contestSite) workerEnv() ([]string, error) {
	text, err := os.ReadFile(s.data + "/env")
	return strings.Fields(string(text)), err
}

// holder names the worker of the oldest running job, or is "" if none is running.
func (s *contestSite) holder() (string, error) {
	env, err := s.workerEnv()
	if err != nil {
		return "", err
	}
	for _, setting := range env {
		if url, found := strings.CutPrefix(setting, "DATABASE_URL="); found {
			return testenv.SQL(url, `SELECT worker FROM jobs WHERE state = 'running' ORDER BY id LIMIT 1`)
		}
	}
	return "", errors.New("the data folder does not give DATABASE_URL")
}

// awaitHolder waits for a job to be run by any worker but the one named.
func (s *contestSite) awaitHolder(other string) (string, error) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		name, err := s.holder()
		if err != nil || name != "" && name != other {
			return name, err
		}
	}
	return "", errors.New("no worker has taken the job")
}
