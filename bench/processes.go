package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"quarry/internal/testenv"
)

// processes are running copies of Quarry's own programs, which lie beside this one.
type processes struct {
	running []*testenv.Process
}

// start returns once the program has printed a line that matches pattern, with the pattern's last group.
func (p *processes) start(env []string, pattern, program string, args ...string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	process, err := testenv.Start(env, filepath.Join(filepath.Dir(self), program), args...)
	if err != nil {
		return "", err
	}
	p.running = append(p.running, process)
	return process.Await(pattern)
}

// startSite runs `quarry up` on a new data folder, and returns a stranger's client.
func (p *processes) startSite(env []string, data string, workers int) (testenv.Client, error) {
	site, err := p.start(env, `Ready for submissions at (\S+)`,
		"quarry", "up", "--data", data, "--addr", "127.0.0.1:0", "--workers", strconv.Itoa(workers))
	if err != nil {
		return testenv.Client{}, err
	}
	return testenv.Client{Site: site}, nil
}

func (p *processes) last() *testenv.Process { return p.running[len(p.running)-1] }

// stop ends the latest first.
func (p *processes) stop() {
	for _, process := range slices.Backward(p.running) {
		process.Stop(syscall.SIGTERM)
	}
}

// awaitAccepted polls a submission until it is judged.
func awaitAccepted(client testenv.Client, id string) error {
	done, err := client.Await(id, "done")
	if err != nil {
		return err
	}
	return wantAccepted(done.Verdict)
}
