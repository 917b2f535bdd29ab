package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
	"quarry/internal/result"
)

var limits = problem.Limits{Time: 2 * time.Second, Memory: 256 * unit.MiB, Output: unit.MiB}

// test is the same test for both sides.
type test struct {
	problem.Test
	inputFile, answer string
}

func (b *bench) newTest(name, input, answer string) (t test, err error) {
	t = test{Test: problem.Test{Name: name}, inputFile: filepath.Join(b.dir, name+".in"), answer: answer}
	var inputErr, answerErr error
	t.Input, inputErr = b.engine.Data.PutText(input)
	t.Answer, answerErr = b.engine.Data.PutText(answer)
	return t, errors.Join(inputErr, answerErr, os.WriteFile(t.inputFile, []byte(input), 0o644))
}

// runPlainly is the least that it takes to run a program on a test: no sandbox, and no os/exec.
func (t test) runPlainly(argv ...string) error {
	input, err := os.Open(t.inputFile)
	if err != nil {
		return err
	}
	defer input.Close()
	var pipe [2]int
	if err := syscall.Pipe2(pipe[:], syscall.O_CLOEXEC); err != nil {
		return err
	}
	output := os.NewFile(uintptr(pipe[0]), "output")
	defer output.Close()
	pid, err := syscall.ForkExec(argv[0], argv, &syscall.ProcAttr{Files: []uintptr{input.Fd(), uintptr(pipe[1]), 2}})
	syscall.Close(pipe[1])
	if err != nil {
		return fmt.Errorf("%s: %w", argv[0], err)
	}
	got, readErr := io.ReadAll(output)
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(pid, &status, 0, nil); err != nil || readErr != nil {
		return errors.Join(err, readErr)
	}
	if status != 0 || string(got) != t.answer {
		return fmt.Errorf("%v ended with status %d and printed %.100q, want %.100q", argv, status, got, t.answer)
	}
	return nil
}

// command runs a tool in the scratch folder.
func (b *bench) command(argv ...string) error {
	cmd := exec.CommandContext(b.ctx, argv[0], argv[1:]...)
	cmd.Dir = b.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", cmd, err, out)
	}
	return nil
}

func accepted(verdict result.Verdict, err error) error {
	if err == nil && verdict != result.Accepted {
		err = fmt.Errorf("got %s, want accepted", verdict)
	}
	return err
}
