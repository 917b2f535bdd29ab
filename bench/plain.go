package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

var limits = problem.Limits{Time: 2 * time.Second, Memory: 256 * unit.MiB, Output: unit.MiB}

// test is the same test for both sides.
type test struct {
	problem.Test
	inputFile, answer string
}

func (b *bench) newTest(name, input, answer string) (test, error) {
	inputID, err := b.engine.Data.PutText(input)
	if err != nil {
		return test{}, err
	}
	answerID, err := b.engine.Data.PutText(answer)
	if err != nil {
		return test{}, err
	}
	if err := b.write(name+".in", input); err != nil {
		return test{}, err
	}
	return test{
		Test:      problem.Test{Name: name, Input: inputID, Answer: answerID},
		inputFile: b.path(name + ".in"),
		answer:    answer,
	}, nil
}

// write makes a file in the scratch folder.
func (b *bench) write(name, text string) error {
	return os.WriteFile(b.path(name), []byte(text), 0o644)
}

// compilePlainly writes a source, and adds its name to a compiler's command.
func (b *bench) compilePlainly(compiler []string, file, source string) error {
	if err := b.write(file, source); err != nil {
		return err
	}
	return b.command(append(slices.Clone(compiler), file)...)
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
	streams := []uintptr{input.Fd(), uintptr(pipe[1]), uintptr(syscall.Stderr)}
	pid, err := syscall.ForkExec(argv[0], argv, &syscall.ProcAttr{Files: streams})
	syscall.Close(pipe[1])
	if err != nil {
		return fmt.Errorf("%s: %w", argv[0], err)
	}
	got, err := io.ReadAll(output)
	if err != nil {
		return err
	}
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(pid, &status, 0, nil); err != nil {
		return err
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
