package main

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"quarry/internal/problem"
)

var (
	backToBack = schedule{rounds: 31, batch: 30}
	afterIdle  = schedule{rounds: 61, batch: 1, idle: 50 * time.Millisecond}
)

// sandbox times a whole test of a program that adds two numbers, from opening the input to the verdict.
func (b *bench) sandbox() error {
	source, err := programs.ReadFile("programs/sum.c")
	if err != nil {
		return err
	}
	t, err := b.newTest("sum", "19 23\n", "42\n")
	if err != nil {
		return err
	}
	binary := b.path("sum")
	if err := b.compilePlainly([]string{"gcc", "-O2", "-o", binary}, "sum.c", string(source)); err != nil {
		return err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return err
	}
	defer slot.Release()
	program, err := b.compile(slot, "c", string(source))
	if err != nil {
		return err
	}
	tester, err := slot.Tester(b.ctx, &problem.Problem{Facts: problem.Facts{Limits: limits}}, program)
	if err != nil {
		return err
	}
	ours := func() error {
		result, err := tester.Run(b.ctx, t.Test)
		if err != nil {
			return err
		}
		return wantAccepted(result.Verdict)
	}
	bare := func() error { return t.runPlainly(binary) }
	if err := b.atMost(3, "one trivial test, back to back", "bare fork and exec", backToBack, ours, bare); err != nil {
		return err
	}
	err = b.atMost(3, "one trivial test, after 50 ms idle", "bare fork and exec", afterIdle, ours, bare)
	if err != nil {
		return err
	}
	if err := b.besideIsolate(ours, t, binary); err != nil {
		return err
	}
	return b.besideBubblewrap(ours, t, binary)
}

// besideIsolate leaves out isolate's --init and --cleanup, which a judge can do once per submission.
func (b *bench) besideIsolate(ours contender, t test, binary string) (err error) {
	if *isolatePath == "" {
		printRow("trivial tests per second", "", "isolate", "", "not run", "give its path with -isolate")
		return nil
	}
	box, err := exec.Command(*isolatePath, "--cg", "--init").Output()
	if err != nil {
		return fmt.Errorf("isolate --cg --init: %w", err)
	}
	defer func() {
		cleanupErr := b.command(*isolatePath, "--cg", "--cleanup")
		err = errors.Join(err, cleanupErr)
	}()
	if err := b.command("cp", binary, strings.TrimSpace(string(box))+"/box/sum"); err != nil {
		return err
	}
	theirs := func() error {
		return t.runPlainly(*isolatePath,
			"--cg", "--cg-mem=262144", "--time=2", "--wall-time=5", "--silent", "--run", "--", "sum")
	}
	return b.faster(2.5, "trivial tests per second", "isolate", backToBack, ours, theirs)
}

func (b *bench) besideBubblewrap(ours contender, t test, binary string) error {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return err
	}
	theirs := func() error {
		return t.runPlainly(bwrap, "--unshare-all",
			"--ro-bind", "/usr", "/usr", "--symlink", "usr/lib", "/lib", "--symlink", "usr/lib64", "/lib64",
			"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--ro-bind", binary, "/sum", "/sum")
	}
	return b.faster(2.5, "trivial tests per second", "bubblewrap, no limits", backToBack, ours, theirs)
}
