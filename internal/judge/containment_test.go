package judge_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/sandbox"
	"quarry/internal/testenv"
)

func judgeText(t *testing.T, slot *judge.Slot, p *problem.Problem, language, source string) result.Report {
	t.Helper()
	return testenv.Must(slot.Judge(t.Context(), p, judge.Submission{Language: language, Source: []byte(source)}))(t)
}

func judgeFile(t *testing.T, slot *judge.Slot, p *problem.Problem, path string) result.Report {
	t.Helper()
	language, ok := slot.Languages.ForFile(path)
	if !ok {
		t.Fatalf("%s is in no language", path)
	}
	return judgeText(t, slot, p, language.ID, string(testenv.Must(os.ReadFile(path))(t)))
}

func wantVerdict(t *testing.T, report result.Report, want result.Verdict) {
	t.Helper()
	if report.Verdict != want {
		t.Fatalf("got %s, want %s\ncompiler: %.2000s\ntests: %+v", report.Verdict, want, report.CompileLog, report.Tests)
	}
}

// filed runs a subtest for each program beneath a folder, with the verdict that it is filed under.
func filed(t *testing.T, dir string, test func(t *testing.T, path string, want result.Verdict)) {
	paths, _ := filepath.Glob(dir + "/*/*")
	if len(paths) == 0 {
		t.Fatalf("there are no programs in %s", dir)
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(path, dir+"/"), func(t *testing.T) { test(t, path, result.Verdict(filepath.Base(filepath.Dir(path)))) })
	}
}

// Each program gets two tests, so one that is accepted has also survived its own leavings.
func TestMisbehavingProgramsHarmOnlyThemselves(t *testing.T) {
	leaked := testenv.Must(syscall.Open("testdata", syscall.O_RDONLY, 0))(t) // as a careless parent would leave it
	defer syscall.Close(leaked)
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "19 23\n", "42\n", "20 22\n", "42\n")
	p.Limits.Memory, p.Limits.Output = 64*unit.MiB, unit.MiB
	filed(t, "testdata/misbehaving", func(t *testing.T, path string, want result.Verdict) {
		limited := *p
		if want == result.TimeLimit {
			limited.Limits.Time = 300 * time.Millisecond
		}
		report := judgeFile(t, slot, &limited, path)
		wantVerdict(t, report, want)
		text := fmt.Sprint(report)
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") || strings.Contains(text, "root:") || len(text) > 40<<10 {
			t.Errorf("the report, of %d bytes, is unfit to store or show: %.2000q", len(text), text)
		}
		if want == result.CompileError && report.CompileLog == "" {
			t.Error("the compile error has no message")
		}
		wantVerdict(t, judgeFile(t, slot, p, "testdata/clean.c"), result.Accepted)
	})
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

// occupy keeps a program running in another container until the test ends.
func occupy(t *testing.T, engine *judge.Engine) {
	other := testenv.Slot(t, engine)
	testenv.Check(t, other.Load(sandbox.Files{"neighbour": []byte("in-the-other-slot")}))
	running, ended := make(chan struct{}), make(chan error, 1)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, err := other.Run(ctx, sandbox.Spec{
			Argv:   []string{"/bin/sh", "-c", "echo in-the-other-slot > /tmp/neighbour; echo; /bin/sleep 600; exit"},
			Limits: sandbox.Limits{CPU: time.Minute, Wall: time.Hour, Memory: 64 * unit.MiB, Output: unit.MiB, FileSize: unit.MiB, Processes: 4},
			Stdout: writerFunc(func([]byte) { close(running) }),
		})
		ended <- err
	}()
	select {
	case <-running:
		t.Cleanup(func() { cancel(); t.Log("the neighbour ended:", <-ended) })
	case err := <-ended:
		cancel()
		t.Fatalf("the neighbour ended early: %v", err)
	}
}

func TestProgramsReachNothingOfTheHost(t *testing.T) {
	t.Setenv("DATABASE_URL", "postgres://worker:hunter2@db")
	engine := testenv.Engine(t, "")
	slot := testenv.Slot(t, engine)
	occupy(t, engine)
	listener := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	answer := testenv.Must(slot.Data.Open(t.Context(), testenv.Problem(t, slot.Data, "", "nothing").Tests[0].Answer))(t)
	defer answer.Close()
	input := fmt.Sprintln(testenv.File(t, "secret", "secret"), answer.Name(), listener.Addr().(*net.TCPAddr).Port)

	wantVerdict(t, judgeFile(t, slot, testenv.Problem(t, slot.Data, input, "nothing"), "testdata/snoops.py"), result.Accepted)

	// Outside the sandbox the same program finds every one, so each of its checks can fail.
	control := exec.Command("/usr/bin/python3", "testdata/snoops.py")
	control.Stdin, control.Stderr = strings.NewReader(input), io.Discard
	if got, want := string(testenv.Must(control.Output())(t)), "host-file accounts answer environment other-slot listener\n"; got != want {
		t.Errorf("unsandboxed, the program reached %q, want %q", got, want)
	}
}

func TestContainmentHoldsWithoutRoot(t *testing.T) {
	testenv.RunRootless(t, `^TestMisbehaving/./\.(c|py)$|^TestProgramsReachNothing|^TestPeakMemory|^TestCPUTime|^TestProgramsOnFiles`)
}
