package sandbox

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

var roomy = Limits{CPU: time.Minute, Wall: 5 * time.Minute, Memory: 64 * unit.MiB, Output: unit.MiB, FileSize: unit.MiB, Processes: 16}

var openPools int

func openPool(t *testing.T) *Pool {
	t.Helper()
	pool, err := Open(os.Getenv("QUARRY_CGROUP"))
	if err == nil {
		err = pool.Start(nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	openPools++
	t.Cleanup(func() {
		pool.Close()
		if openPools--; openPools > 0 {
			return
		}
		for _, dir := range pool.cgroups.dirs() {
			if left, _ := filepath.Glob(dir + "/" + cgroupName("*")); len(left) > 0 {
				t.Errorf("cgroups were left behind: %v", left)
			}
		}
	})
	return pool
}

func acquire(t *testing.T, pool *Pool) *Box {
	t.Helper()
	box, err := pool.Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func shell(script string) Spec {
	return Spec{Argv: []string{"/bin/sh", "-c", script}, Env: []string{"PATH=/usr/bin:/bin"}, Limits: roomy}
}

func run(t *testing.T, box *Box, spec Spec) (Usage, string) {
	t.Helper()
	var out strings.Builder
	spec.Stdout, spec.Stderr = &out, &out
	usage, err := box.Run(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return usage, strings.TrimSpace(out.String())
}

type writerFunc func()

func (f writerFunc) Write(p []byte) (int, error) { f(); return len(p), nil }

func TestEachBoxHasItsOwnCoreAcrossPools(t *testing.T) {
	first, second := openPool(t), openPool(t)
	seen := map[string]bool{}
	for i := range first.cores {
		box := acquire(t, []*Pool{first, second}[i%2])
		defer box.Release()
		_, core := run(t, box, shell("sed -n 's/Cpus_allowed_list:.//p' /proc/self/status"))
		if core != strconv.Itoa(box.Core()) || seen[core] {
			t.Fatalf("box %d runs on %q; it holds core %d, and %v are taken", i, core, box.Core(), seen)
		}
		seen[core] = true
	}
	ctx, cancel := context.WithTimeout(t.Context(), 400*time.Millisecond)
	defer cancel()
	if _, err := second.Acquire(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with every core taken, got %v, want to wait", err)
	}
}

func TestCancellingKillsTheRunAndKeepsTheBox(t *testing.T) {
	box := acquire(t, openPool(t))
	defer box.Release()
	ctx, cancel := context.WithCancel(t.Context())
	spec := shell("echo; sleep 600")
	spec.Stdout = writerFunc(cancel)
	if _, err := box.Run(ctx, spec); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the cancellation", err)
	}
	if _, out := run(t, box, shell("echo /proc/[0-9]*")); len(strings.Fields(out)) != 1 {
		t.Errorf("the next run sees the processes %s", out)
	}
}

func TestADeadContainerIsAnErrorAndIsReplaced(t *testing.T) {
	pool := openPool(t)
	box := acquire(t, pool)
	spec := shell("echo; sleep 600")
	spec.Stdout = writerFunc(func() { _ = box.init.Process.Kill() })
	if usage, err := box.Run(t.Context(), spec); err == nil {
		t.Errorf("got %+v, which would become a verdict; want an error", usage)
	}
	box.Release()
	box = acquire(t, pool)
	defer box.Release()
	if _, out := run(t, box, shell("echo alive")); out != "alive" {
		t.Errorf("got %q from the next container", out)
	}
}

func TestCollectFollowsNoLink(t *testing.T) {
	box := acquire(t, openPool(t))
	defer box.Release()
	for script, want := range map[string]string{
		"mkdir -p out/a; echo -n kept > out/a/b; ln -s /etc/passwd out/link; ln -s /etc out/dir": "a/b=kept",
		"ln -s /etc out": "",
	} {
		spec, got := shell(script), ""
		spec.Collect = func(name string, _ unit.Bytes, r io.Reader) error {
			content, err := io.ReadAll(r)
			got += name + "=" + string(content)
			return err
		}
		if usage, _ := run(t, box, spec); !usage.OK() || got != want {
			t.Errorf("%s: collected %q and %s, want %q", script, got, usage.Outcome(), want)
		}
	}
}

func TestAStarvedRunIsToldFromASleepingOne(t *testing.T) {
	box := acquire(t, openPool(t))
	defer box.Release()
	for range 4 {
		rival := exec.Command("taskset", "-c", strconv.Itoa(box.Core()), "timeout", "20", "sh", "-c", "while :; do :; done")
		if err := rival.Start(); err != nil {
			t.Fatal(err)
		}
		defer func() { _ = rival.Process.Signal(unix.SIGTERM); _ = rival.Wait() }()
	}
	for script, want := range map[string]bool{"while :; do :; done": true, "exec sleep 60": false} {
		spec := shell(script)
		spec.Limits.Wall = 2 * time.Second
		if usage, _ := run(t, box, spec); usage.Exceeded != WallLimit || usage.WasStarved() != want {
			t.Errorf("%s: got %+v, want the wall limit, and starved to be %v", script, usage, want)
		}
	}
}

func TestDataInAVisibleFolderIsRefused(t *testing.T) {
	pool := openPool(t)
	link := t.TempDir() + "/link"
	if err := os.Symlink("/usr/share", link); err != nil {
		t.Fatal(err)
	}
	if pool.Hides(link) == nil || pool.Hides(filepath.Dir(link)) != nil {
		t.Errorf("got %v for a link to /usr/share and %v for a temporary folder", pool.Hides(link), pool.Hides(filepath.Dir(link)))
	}
}

func TestCgroupsAreFoundInEachLayout(t *testing.T) {
	const v2 = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
	const v1 = "1 1 0:1 /docker/a /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n" +
		"1 1 0:2 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n" +
		"1 1 0:3 / /sys/fs/cgroup/pids rw - cgroup cgroup rw,pids\n"
	for _, c := range []struct {
		membership, mounts, name string
		want                     cgroupParent
	}{
		{"0::/user.slice/a.scope\n", v2, "", cgroupParent{Unified: "/sys/fs/cgroup/user.slice/a.scope"}},
		{"0::/user.slice/a.scope\n", v2, "judge", cgroupParent{Unified: "/sys/fs/cgroup/judge"}},
		{"3:memory:/docker/a/b\n2:cpu,cpuacct:/c\n1:pids:/\n0::/\n", v1 + v2, "",
			cgroupParent{Memory: "/sys/fs/cgroup/memory/b", CPUAcct: "/sys/fs/cgroup/cpu,cpuacct/c", Pids: "/sys/fs/cgroup/pids"}},
	} {
		if got, err := findCgroupParent(c.membership, c.mounts, c.name); err != nil || got != c.want {
			t.Errorf("%q: got %+v, %v; want %+v", c.membership, got, err, c.want)
		}
	}
	if _, err := findCgroupParent("0::/\n", "", ""); err == nil || !strings.Contains(err.Error(), "Fix: mount cgroups") {
		t.Errorf("with no cgroups mounted, got %v", err)
	}
}

// A worker starts containers while its other slots load programs.
func TestAProgramStartsThoughTheHostForkedWhileItWasLoaded(t *testing.T) {
	box := acquire(t, openPool(t))
	defer box.Release()
	program, err := os.ReadFile("/bin/true")
	if err != nil {
		t.Fatal(err)
	}
	padded := slices.Concat(program, make([]byte, unit.MiB))

	ctx, stop := context.WithCancel(t.Context())
	var forkers sync.WaitGroup
	defer forkers.Wait()
	defer stop()
	for range 4 {
		forkers.Go(func() {
			for ctx.Err() == nil {
				child := exec.Command("/bin/true")
				child.SysProcAttr = namespaces()
				if err := child.Run(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for range 200 {
		if err := box.Load(Files{"main": padded}); err != nil {
			t.Fatal(err)
		}
		if usage, _ := run(t, box, Spec{Argv: []string{ProgramDir + "/main"}, Limits: roomy}); !usage.OK() {
			t.Fatalf("the program %s", usage.Outcome())
		}
	}
}
