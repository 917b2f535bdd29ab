//go:build linux

package sandbox

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

func kernelAtLeast(major, minor int) bool {
	var name unix.Utsname
	if err := unix.Uname(&name); err != nil {
		return false
	}
	var gotMajor, gotMinor int
	if _, err := fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &gotMajor, &gotMinor); err != nil {
		return false
	}
	return gotMajor > major || gotMajor == major && gotMinor >= minor
}

// userNamespaceSwitches are the settings by which distributions forbid user namespaces.
var userNamespaceSwitches = []struct{ name, forbids, allows string }{
	{name: "kernel.apparmor_restrict_unprivileged_userns", forbids: "1", allows: "0"},
	{name: "kernel.unprivileged_userns_clone", forbids: "0", allows: "1"},
	{name: "user.max_user_namespaces", forbids: "0", allows: "1000"},
}

// likeliestFix is the advice for a host on which a container would not start.
func likeliestFix() string {
	if !kernelAtLeast(5, 12) {
		return "upgrade to Linux 5.12 or later"
	}
	if !rootless() {
		return "root needs CAP_SYS_ADMIN and leave to mount; in Docker, run with --privileged"
	}
	fixes := []string{"run as root (`make run` uses sudo)"}
	for _, setting := range userNamespaceSwitches {
		value, _ := os.ReadFile("/proc/sys/" + strings.Replace(setting.name, ".", "/", 1)) // most kernels lack some
		if strings.TrimSpace(string(value)) == setting.forbids {
			fix := fmt.Sprintf("allow user namespaces with `sudo sysctl %s=%s`", setting.name, setting.allows)
			fixes = append(fixes, fix)
		}
	}
	return strings.Join(fixes, ", or ")
}

// Describe says how the pool isolates programs.
func (p *Pool) Describe() string {
	version := "v1"
	if p.cgroups.isV2() {
		version = "v2"
	}
	mode := "a user ID per core"
	if rootless() {
		mode = "rootless"
	}
	return fmt.Sprintf("cgroup %s, %s, %d cores", version, mode, len(p.cores))
}

// Caveats lists what makes this host's measurements worse than they could be, each with its fix.
func (p *Pool) Caveats() (caveats []string) {
	if p.cgroups.isV2() && !kernelAtLeast(5, 19) {
		caveats = append(caveats, "this kernel records no peak memory for a cgroup, so limits hold but small "+
			"programs' figures read too high; upgrade to Linux 5.19 or later")
	}
	var stack unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_STACK, &stack) == nil && stack.Max != unix.RLIM_INFINITY {
		caveats = append(caveats, fmt.Sprintf("the hard stack limit of %d KiB cuts deep recursion short; "+
			"start with `ulimit -Hs unlimited`, or LimitSTACK=8M:infinity under systemd", stack.Max>>10))
	}
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		caveats = append(caveats, "this kernel does not say how long a thread waited for a core, so an overloaded "+
			"host can cause a time limit; use a kernel built with CONFIG_SCHED_INFO")
	}
	return caveats
}
