//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"math"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// maxOpenFiles is enough for any compiler, and bounds what a run takes of the host's table.
const maxOpenFiles = 1024

// hardenInit keeps programs away from PID 1, which in rootless mode has their own user ID, and sets
// what they all inherit from it.
func hardenInit() error {
	removeSignalHandlers()
	// Besides the wire, we hold whatever the host's own parent left open.
	if err := unix.CloseRange(initFD, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC); err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return err
	}
	// Huge pages would round a sparse array up to 2 MiB a touch, on some hosts and not others.
	if err := unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0); err != nil {
		return err
	}
	if err := unix.Sethostname([]byte("quarry")); err != nil {
		return err
	}
	if err := setHardLimit(unix.RLIMIT_NOFILE, maxOpenFiles); err != nil {
		return err
	}
	// Only a limit of 1 also stops dumps that are piped to a crash reporter.
	return setHardLimit(unix.RLIMIT_CORE, 1)
}

// removeSignalHandlers makes init deaf to programs: the kernel drops a signal that is sent from inside
// the container to a PID 1 with no handler for it.
func removeSignalHandlers() {
	const lastSignal, maskBytes = 64, 8
	var byDefault [4]uint64 // a struct sigaction that is all zero means SIG_DFL
	for signal := uintptr(1); signal <= lastSignal; signal++ {
		// It fails for SIGKILL and SIGSTOP, which never have a handler.
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION,
			signal, uintptr(unsafe.Pointer(&byDefault)), 0, maskBytes, 0, 0)
	}
}

// setHardLimit sets both limits of a resource for good, though never above the present hard one.
func setHardLimit(resource int, value uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	value = min(value, limit.Max)
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: value, Max: value})
}

// setSoftLimit sets a limit that the next run may have raised again.
func setSoftLimit(resource int, value unit.Bytes) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	limit.Cur = min(uint64(value), limit.Max)
	return syscall.Setrlimit(resource, &limit)
}

// confineThread leaves the calling thread nothing that a program could inherit or regain.
func confineThread() error {
	if err := emptyBoundingSet(); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	// Clearing the inheritable set clears the ambient one with it.
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return fmt.Errorf("read capabilities: %w", err)
	}
	sets[0].Inheritable, sets[1].Inheritable = 0, 0
	if err := unix.Capset(&header, &sets[0]); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	return loadSeccomp()
}

func emptyBoundingSet() error {
	for capability := uintptr(0); ; capability++ {
		err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0)
		if errors.Is(err, unix.EINVAL) { // past the last one
			return nil
		}
		if err != nil {
			return err
		}
	}
}
