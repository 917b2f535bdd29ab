package judge_test

import (
	"strings"
	"testing"

	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

func fileProblem(t *testing.T, slot *judge.Slot, pairs ...string) *problem.Problem {
	p := testenv.Problem(t, slot.Data, pairs...)
	p.Files = problem.Files{Input: "sum.in", Output: "sum.out"}
	p.Limits.Memory, p.Limits.Output = 64*unit.MiB, unit.MiB
	return p
}

// inC is a program that has read a and b from sum.in.
func inC(body string) string {
	return `#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#define OPEN freopen("sum.out", "w", stdout);
#define SUM printf("%d\n", a + b); fflush(stdout);
#define TOUCH(n) volatile char *m = malloc((n) << 20); for (long i = 0; i < (n) << 20; i += 4096) m[i] = 1;
#define PAD(n) for (long i = 0; i < (n) << 20; i++) putchar(' ');
int main(void) {
	int a, b;
	if (fscanf(fopen("sum.in", "r"), "%d %d", &a, &b) != 2) return 1;
	` + body + "\n}\n"
}

// Each program gets two tests, so one that is accepted has also survived its own leavings.
func TestProgramsOnFilesAreContainedAsOthersAre(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := fileProblem(t, slot, "19 23\n", "42\n", "20 23\n", "43\n")
	secret := testenv.File(t, "secret", "42\n")
	for _, c := range []struct {
		name, body string
		want       result.Verdict
	}{
		{"right", `OPEN SUM`, result.Accepted},
		{"standard input is empty", `if (getchar() != EOF) return 1; OPEN SUM`, result.Accepted},
		{"standard output is not read", `puts("noise"); fflush(stdout); OPEN SUM`, result.Accepted},
		{"no file lasts to the next test", `if (!access("sum.out", F_OK)) return 1; OPEN SUM`, result.Accepted},
		{"the input is its own copy", `if (!freopen("sum.in", "w", stdout)) return 1; SUM rename("sum.in", "sum.out");`, result.Accepted},
		{"it prints", `SUM`, result.WrongAnswer},
		{"a link to a file of its own", `freopen("x", "w", stdout); SUM symlink("x", "sum.out");`, result.WrongAnswer},
		{"a link to the host", `symlink("` + secret + `", "sum.out");`, result.WrongAnswer},
		{"a folder", `mkdir("sum.out", 0777);`, result.WrongAnswer},
		{"a pipe", `mkfifo("sum.out", 0666);`, result.WrongAnswer},
		{"a locked folder", `OPEN puts("0"); chmod("sum.out", 0); chmod("/tmp", 0);`, result.WrongAnswer},
		{"a flood", `OPEN for (;;) puts("flood");`, result.OutputLimit},
		{"a flood that ignores the signal", `signal(SIGXFSZ, SIG_IGN); OPEN SUM PAD(2)`, result.OutputLimit},
		{"a flood of both kinds", `printf("%700000s", ""); fflush(stdout); OPEN SUM printf("%700000s", "");`, result.OutputLimit},
		{"a huge hole", `OPEN SUM fseek(stdout, 1L << 40, SEEK_SET); putchar(' ');`, result.OutputLimit},
		{"memory", `OPEN SUM TOUCH(65)`, result.MemoryLimit},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := judgeText(t, slot, p, "c", inC(c.body))
			wantVerdict(t, report, c.want)
			if c.want == result.WrongAnswer && report.Tests[0].Verdict != result.WrongAnswer {
				t.Errorf("the first test got %s", report.Tests[0].Verdict)
			}
		})
	}
}

func TestProgramsOnFilesAreChargedNoMemoryForThem(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := fileProblem(t, slot, "19 23"+strings.Repeat(" ", 70<<20), "42\n")
	p.Limits.Output = 128 * unit.MiB
	report := judgeText(t, slot, p, "c", inC(`TOUCH(40) OPEN SUM PAD(70)`))
	wantVerdict(t, report, result.Accepted)
	if got := report.Tests[0].MemoryKB >> 10; got < 38 || got > 46 {
		t.Errorf("got %d MiB, want about 40", got)
	}
	// The room that is left for the output is no use for anything else.
	wantVerdict(t, judgeText(t, slot, p, "c", inC(`TOUCH(100) OPEN SUM`)), result.MemoryLimit)
	wantVerdict(t, judgeText(t, slot, p, "c", inC(`TOUCH(75) free((void *)m); OPEN SUM PAD(70)`)), result.MemoryLimit)
}

func TestAProgramThatMissesTheFilesIsToldWhy(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := fileProblem(t, slot, "19 23\n", "42\n")
	for body, want := range map[string]string{
		`SUM`:                                  "The program did not write sum.out.",
		`freopen("SUM.OUT", "w", stdout); SUM`: "The program wrote the file SUM.OUT, but this problem wants its output in sum.out.",
		`OPEN puts("0");`:                      "",
	} {
		got := judgeText(t, slot, p, "c", inC(body)).Tests[0].Advice.String()
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

func TestAContestantsOwnInputGoesInTheFileToo(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	submission := judge.Submission{Language: "c", Source: []byte(inC(`OPEN SUM`))}
	tried := testenv.Must(slot.TryOut(t.Context(), fileProblem(t, slot, "1 1", "2"), submission, &result.OwnTest{Input: "3 4\n"}))(t)
	if got := tried.Tests[0].Output; got != "7\n" {
		t.Errorf("got %q, want 7", got)
	}
}
