//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	initName = "quarry-container-init"
	initFD   = 3
	// maxOpenFiles is enough for any compiler, and bounds what a run takes of the host's table.
	maxOpenFiles = 1024
)

// Any executable that links this package, a test binary too, can serve as a container's PID 1.
func init() {
	if len(os.Args) != 1 || os.Args[0] != initName {
		return
	}
	host := newWire(initFD)
	if err := runInit(host); err != nil && !errors.Is(err, io.EOF) {
		_ = host.send(reply{Error: err.Error()}) // if the host has gone, nobody is left to tell
		unix.Exit(1)
	}
	unix.Exit(0)
}

// runInit sets the container up, and then does for the launching thread what its seccomp filter
// forbids. It returns when the host closes its end of the wire, or dies.
func runInit(host *wire) error {
	var config setup
	if _, err := host.receive(&config); err != nil {
		return err
	}
	unix.Umask(0o022)
	chores := make(chan func())
	l := &launcher{host: host, rootless: config.Rootless, unfiltered: func(chore func() error) error {
		done := make(chan error)
		chores <- func() { done <- chore() }
		return <-done
	}}
	finished := make(chan error)
	go func() {
		runtime.LockOSThread() // never unlocked: the thread is changed for good
		finished <- l.serve(config)
	}()
	for {
		select {
		case chore := <-chores:
			chore()
		case err := <-finished:
			return err
		}
	}
}

// hardenInit keeps programs away from PID 1, which in rootless mode has their own user ID, and sets
// what they all inherit from it.
func hardenInit() error {
	// The kernel drops a signal sent from inside the container to a PID 1 that has no handler for it.
	var byDefault [4]uint64
	for signal := 1; signal <= 64; signal++ {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
	return errors.Join(
		// Besides the wire, we hold whatever the host's own parent left open.
		unix.CloseRange(initFD, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC),
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
		// Huge pages would round a sparse array up to 2 MiB a touch, on some hosts and not others.
		unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0),
		unix.Sethostname([]byte("quarry")),
		lowerLimit(unix.RLIMIT_NOFILE, maxOpenFiles),
		// Only a limit of 1 also stops dumps that are piped to a crash reporter.
		lowerLimit(unix.RLIMIT_CORE, 1),
	)
}

func lowerLimit(resource int, value uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	value = min(value, limit.Max)
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: value, Max: value})
}

// confineThread leaves the calling thread nothing that a program could inherit or regain.
func confineThread() error {
	for capability := uintptr(0); ; capability++ {
		err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0)
		if errors.Is(err, unix.EINVAL) { // past the last one
			break
		} else if err != nil {
			return fmt.Errorf("drop capabilities: %w", err)
		}
	}
	// Clearing the inheritable set clears the ambient one with it.
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return fmt.Errorf("read capabilities: %w", err)
	}
	sets[0].Inheritable, sets[1].Inheritable = 0, 0
	if err := errors.Join(unix.Capset(&header, &sets[0]), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	return loadSeccomp()
}
