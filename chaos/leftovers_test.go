package chaos

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"quarry/internal/testenv"
)

// watchForLeftovers brings what our processes leave behind into view, and nothing of anyone else's.
// Orphans become our children, and a mount that a container fails to keep private appears here.
func watchForLeftovers(t *testing.T) {
	testenv.Check(t, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
	testenv.Check(t, unix.Mount("", "/", "", unix.MS_REC|unix.MS_SHARED, ""))
}

func (r *run) checkLeftovers(t *testing.T, mountsBefore []string) {
	for _, nodes := range [][]*node{slices.Concat(r.workers, r.sites), {r.redis}} {
		for _, n := range nodes {
			n.signal(t, syscall.SIGTERM)
		}
		for _, n := range nodes {
			if status := n.Wait(); status != 0 {
				t.Errorf("after SIGTERM %v has status %d", n.args, status)
			}
		}
	}
	r.services.Stop()
	for _, pid := range children(os.Getpid()) {
		if state(pid) != "Z" { // a dead orphan waits only for us to exit
			name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // only for the message
			t.Errorf("process %d is left: %q", pid, name)
		}
	}
	var pids []int
	for _, p := range r.started {
		pids = append(pids, p.PID())
	}
	if left := cgroupsOf(t, pids...); len(left) > 0 {
		t.Errorf("cgroups are left: %v", left)
	}
	for _, path := range mountPoints(t) {
		if !slices.Contains(mountsBefore, path) && !slices.Contains(r.mounts, path) {
			t.Errorf("a mount is left on %s", path)
		}
	}
}

func mountPoints(t *testing.T) (paths []string) {
	for line := range strings.Lines(string(testenv.Must(os.ReadFile("/proc/self/mountinfo"))(t))) {
		paths = append(paths, strings.Fields(line)[4])
	}
	return paths
}

// cgroupsOf lists those that some processes have made, which bear their IDs.
func cgroupsOf(t *testing.T, pids ...int) (paths []string) {
	testenv.Check(t, filepath.WalkDir("/sys/fs/cgroup", func(path string, _ fs.DirEntry, _ error) error { // others' come and go as we walk
		var maker int
		if n, _ := fmt.Sscanf(filepath.Base(path), "quarry-%d-", &maker); n == 1 && slices.Contains(pids, maker) {
			paths = append(paths, path)
		}
		return nil
	}))
	return paths
}
