//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// cgroupParent names the directories beneath which containers make their cgroups: Unified on
// cgroup v2, the other three on v1.
type cgroupParent struct {
	Unified               string
	Memory, Pids, CPUAcct string
}

func (p cgroupParent) dirs() []string {
	if p.Unified != "" {
		return []string{p.Unified}
	}
	return []string{p.Memory, p.Pids, p.CPUAcct}
}

// findCgroupParent locates the named cgroup, or this process's own when name is empty, from the
// texts of /proc/self/cgroup and /proc/self/mountinfo.
func findCgroupParent(membership, mountinfo, name string) (cgroupParent, error) {
	own := map[string]string{} // by controller; "" is the unified hierarchy
	for line := range strings.Lines(membership) {
		if f := strings.SplitN(strings.TrimSpace(line), ":", 3); len(f) == 3 {
			for controller := range strings.SplitSeq(f[1], ",") {
				own[controller] = f[2]
			}
		}
	}
	var missing []string
	locate := func(controller string) string {
		path := own[controller]
		if name != "" {
			path = filepath.Join("/", name)
		}
		for line := range strings.Lines(mountinfo) {
			before, after, _ := strings.Cut(line, " - ")
			mount, fs := strings.Fields(before), strings.Fields(after)
			if len(mount) < 5 || len(fs) < 3 {
				continue
			}
			if controller == "" && fs[0] == "cgroup2" ||
				fs[0] == "cgroup" && slices.Contains(strings.Split(fs[2], ","), controller) {
				if rel, err := filepath.Rel(mount[3], path); err == nil && filepath.IsLocal(rel) {
					return filepath.Join(mount[4], rel)
				}
			}
		}
		missing = append(missing, strings.TrimSpace(controller+" cgroup"))
		return ""
	}
	var parent cgroupParent
	if _, v1 := own["memory"]; v1 {
		parent = cgroupParent{Memory: locate("memory"), Pids: locate("pids"), CPUAcct: locate("cpuacct")}
	} else {
		parent = cgroupParent{Unified: locate("")}
	}
	if len(missing) > 0 {
		return parent, &HostError{
			Problem: "no " + strings.Join(missing, " or ") + " file system is mounted",
			Fix:     "mount cgroups under /sys/fs/cgroup; in Docker, run with --privileged",
		}
	}
	return parent, nil
}

// openCgroupParent finds the parent and makes it ready to take children. The function that it
// returns undoes that.
func openCgroupParent(name string) (cgroupParent, func(), error) {
	membership, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return cgroupParent{}, nil, &HostError{Problem: err.Error(), Fix: "use a Linux kernel with cgroups, and mount /proc"}
	}
	mountinfo, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return cgroupParent{}, nil, err
	}
	parent, err := findCgroupParent(string(membership), string(mountinfo), name)
	if err != nil {
		return parent, nil, err
	}
	for _, dir := range parent.dirs() {
		if err := unix.Access(dir, unix.W_OK); err != nil {
			return parent, nil, parent.notDelegated(fmt.Sprintf("cannot make cgroups in %s: %v", dir, err))
		}
	}
	parent.removeAbandoned()
	undo := func() {}
	if parent.Unified != "" {
		undo, err = parent.enableControllers()
	}
	return parent, undo, err
}

func (p cgroupParent) notDelegated(problem string) error {
	if p.Unified == "" {
		return &HostError{Problem: problem, Fix: "run as root (`make run` uses sudo), or set QUARRY_CGROUP to a cgroup " +
			"that this user owns in the memory, pids and cpuacct hierarchies; in Docker, run with --privileged"}
	}
	return &HostError{Problem: problem, NeedsScope: true, Fix: "start the command with `sudo systemd-run --scope " +
		"-p Delegate=yes` (as `make run` does), or set QUARRY_CGROUP to an empty cgroup that this user owns"}
}

// enableControllers lets the children of a v2 cgroup limit memory and processes. The kernel refuses
// while the cgroup itself holds processes, so if this one is alone there it steps down into a leaf.
func (p cgroupParent) enableControllers() (undo func(), err error) {
	dir := p.Unified
	available, err := os.ReadFile(dir + "/cgroup.controllers")
	if err != nil {
		return nil, err
	}
	for _, controller := range []string{"memory", "pids"} {
		if !slices.Contains(strings.Fields(string(available)), controller) {
			return nil, p.notDelegated(fmt.Sprintf("the %s controller is not available in %s", controller, dir))
		}
	}
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0) }
	enable := func() error { return write(dir+"/cgroup.subtree_control", "+memory +pids") }
	if err = enable(); err == nil {
		return func() {}, nil
	}
	pid := strconv.Itoa(os.Getpid())
	if members, _ := os.ReadFile(dir + "/cgroup.procs"); strings.TrimSpace(string(members)) != pid {
		return nil, p.notDelegated(fmt.Sprintf("the cgroup %s is shared with other processes (%v)", dir, errors.Unwrap(err)))
	}
	leaf := filepath.Join(dir, cgroupName("self"))
	undo = func() {
		if write(dir+"/cgroup.subtree_control", "-memory -pids") == nil && write(dir+"/cgroup.procs", pid) == nil {
			os.Remove(leaf)
		}
	}
	if err := errors.Join(os.Mkdir(leaf, 0o755), write(leaf+"/cgroup.procs", pid), enable()); err != nil {
		undo()
		return nil, p.notDelegated(err.Error())
	}
	return undo, nil
}

// cgroupName holds the maker's process ID, so that what a killed process left can be recognised.
func cgroupName(suffix string) string { return fmt.Sprintf("quarry-%d-%s", os.Getpid(), suffix) }

func (p cgroupParent) removeAbandoned() {
	for _, dir := range p.dirs() {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			var pid int
			var suffix string
			if n, _ := fmt.Sscanf(entry.Name(), "quarry-%d-%s", &pid, &suffix); n == 2 && pid > 0 &&
				errors.Is(unix.Kill(pid, 0), unix.ESRCH) {
				os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}

func (p cgroupParent) remove(name string) {
	for _, dir := range p.dirs() {
		os.Remove(filepath.Join(dir, name))
	}
}
