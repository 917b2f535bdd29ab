package testenv

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const nobody = 65534

// RunRootless runs this binary's tests that match a pattern again, as a user with no privileges but
// a delegated cgroup.
func RunRootless(t *testing.T, pattern string) {
	parents := ownCgroups(t)
	Engine(t, OnlyLanguages(t, "c")) // on v2 this hands the controllers down
	home := Must(os.MkdirTemp("", "quarry-rootless-"))(t)
	t.Cleanup(func() { os.RemoveAll(home) })
	Check(t, os.CopyFS(home+"/testdata", os.DirFS("testdata")))
	Check(t, os.WriteFile(home+"/test", Must(os.ReadFile("/proc/self/exe"))(t), 0o755))
	give(t, home)

	// The shell waits to be moved, so that all it starts is born in the delegated cgroups.
	cmd := exec.Command("/bin/sh", "-c", `read _; exec ./test -test.v -test.run "$0"`, pattern)
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	release := Must(cmd.StdinPipe())(t)
	Check(t, cmd.Start())
	for _, parent := range parents {
		dir := fmt.Sprintf("%s/quarry-%d-delegated", parent, os.Getpid())
		Check(t, os.Mkdir(dir, 0o755))
		t.Cleanup(func() { Check(t, os.Remove(dir)) }) // fails if the tests left a cgroup or a process
		give(t, dir)
		Check(t, os.WriteFile(dir+"/cgroup.procs", []byte(strconv.Itoa(cmd.Process.Pid)), 0))
	}
	release.Close()
	if err := cmd.Wait(); err != nil || !strings.Contains(output.String(), "--- PASS") {
		t.Errorf("as user %d: %v\n%s", nobody, err, &output)
	}
}

func give(t *testing.T, dir string) {
	Check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		Check(t, err)
		return os.Chown(path, nobody, nobody)
	}))
}

// ownCgroups lists the folders beneath which this process makes cgroups.
func ownCgroups(t *testing.T) (dirs []string) {
	var unified string
	for line := range strings.Lines(string(Must(os.ReadFile("/proc/self/cgroup"))(t))) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if fields[1] == "" {
			unified = fields[2]
		} else if slices.ContainsFunc(strings.Split(fields[1], ","), isUsedBySandbox) {
			dirs = append(dirs, filepath.Join("/sys/fs/cgroup", fields[1], fields[2]))
		}
	}
	if named := os.Getenv("QUARRY_CGROUP"); named != "" {
		unified = named
	}
	if dirs == nil {
		dirs = []string{filepath.Join("/sys/fs/cgroup", unified)}
	}
	return dirs
}

func isUsedBySandbox(controller string) bool {
	return controller == "memory" || controller == "pids" || controller == "cpuacct"
}
