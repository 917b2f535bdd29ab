package judge_test

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

// It touches as many MiB as its input says, reads the rest of its input, and prints some MB.
const toucher = `
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile block, line[100000];
int main(void) {
    long mib, lines;
    scanf("%ld %ld", &mib, &lines);
    memset(block = malloc(mib << 20), 1, mib << 20);
    while (fread(line, 1, sizeof line, stdin));
    for (int i = 0; i < sizeof line; i++) line[i] = i % 2 ? ' ' : '7';
    while (lines--) fwrite(line, 1, sizeof line, stdout);
}`

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	hundredMB := strings.Repeat("7\n", 50_000_000)
	cases := []struct {
		mib           int64
		input, answer string
	}{{0, "0 0", ""}, {10, "10 0", ""}, {200, "200 0", ""}, {1, "1 0", ""}, {10, "10 0\n" + hundredMB, ""}, {10, "10 1000", hundredMB}}
	var pairs []string
	for _, c := range cases {
		pairs = append(pairs, c.input, c.answer)
	}
	p := testenv.Problem(t, slot.Data, pairs...)
	p.Limits.Output, p.Limits.Time = 128*unit.MiB, 6*p.Limits.Time
	for _, test := range p.Tests {
		f := testenv.Must(slot.Data.Open(t.Context(), test.Input))(t)
		testenv.Check(t, errors.Join(f.Sync(), unix.Fadvise(int(f.Fd()), 0, 0, unix.FADV_DONTNEED))) // a cold input
		f.Close()
	}

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	report := judgeText(t, slot, p, "c", toucher)
	runtime.ReadMemStats(&after)
	wantVerdict(t, report, result.Accepted)
	for i, c := range cases {
		got, want := report.Tests[i].MemoryKB, c.mib<<10
		if got < want || got-want > max(2000, want/20) {
			t.Errorf("test %d touches %d KiB, and was measured at %d KiB", i+1, want, got)
		}
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
		t.Errorf("judging 200 MB of test data allocated %d bytes", allocated)
	}
}

func TestCPUTimeCoversThreadsAndChildren(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	// Four threads and a child that is never waited for each burn 100 ms. Sleeping is free.
	report := judgeText(t, slot, testenv.Problem(t, slot.Data, "", ""), "c", `
#include <pthread.h>
#include <time.h>
#include <unistd.h>
void *burn(void *_) {
    for (struct timespec used = {0}; !used.tv_sec && used.tv_nsec < 100000000;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
}
int main(void) {
    int done[2];
    pthread_t threads[4];
    pipe(done);
    if (!fork()) burn(0), write(done[1], "", 1), pause();
    for (int i = 0; i < 4; i++) pthread_create(threads + i, 0, burn, 0);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
    read(done[0], threads, 1);
    sleep(1);
}`)
	wantVerdict(t, report, result.Accepted)
	if got := report.Tests[0].TimeMS; got < 500 || got > 1000 {
		t.Errorf("got %d ms of CPU time, want a little over 500", got)
	}
}

func TestANearMissIsRunThreeTimes(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := testenv.Problem(t, slot.Data, "", "")
	p.Limits.Time /= 10
	for burn, runs := range map[int]int{1010: 3, 1300: 0} {
		report := judgeText(t, slot, p, "c", fmt.Sprintf("#include <time.h>\nint main(void) { while (clock() < %d000); }", burn))
		wantVerdict(t, report, result.TimeLimit)
		if got := report.Tests[0].Runs; got != runs {
			t.Errorf("%d ms against a limit of 1 s: the report has runs %d, want %d", burn, got, runs)
		}
	}
}
