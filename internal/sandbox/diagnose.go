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
	var gotMajor, gotMinor int
	if unix.Uname(&name) != nil {
		return false
	}
	_, err := fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &gotMajor, &gotMinor)
	return err == nil && (gotMajor > major || gotMajor == major && gotMinor >= minor)
}

// explain finds the likeliest reason why a container would not start.
func explain(err error) *HostError {
	e := &HostError{Problem: err.Error()}
	switch {
	case !kernelAtLeast(5, 12):
		e.Fix = "upgrade to Linux 5.12 or later"
	case !rootless():
		e.Fix = "root needs CAP_SYS_ADMIN and leave to mount; in Docker, run with --privileged"
	default:
		e.Fix = "run as root (`make run` uses sudo)"
		for _, knob := range []struct{ name, closed, open string }{
			{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},
			{"kernel.unprivileged_userns_clone", "0", "1"},
			{"user.max_user_namespaces", "0", "1000"},
		} {
			value, _ := os.ReadFile("/proc/sys/" + strings.Replace(knob.name, ".", "/", 1))
			if strings.TrimSpace(string(value)) == knob.closed {
				e.Fix += fmt.Sprintf(", or allow user namespaces with `sudo sysctl %s=%s`", knob.name, knob.open)
			}
		}
	}
	return e
}

// Describe says how the pool isolates programs.
func (p *Pool) Describe() string {
	version, mode := "v1", "a user ID per core"
	if p.cgroups.Unified != "" {
		version = "v2"
	}
	if rootless() {
		mode = "rootless"
	}
	return fmt.Sprintf("cgroup %s, %s, %d cores", version, mode, len(p.cores))
}

// Caveats lists what makes this host's measurements worse than they could be, each with its fix.
func (p *Pool) Caveats() (caveats []string) {
	if p.cgroups.Unified != "" && !kernelAtLeast(5, 19) {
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
