//go:build linux

package sandbox

import (
	"errors"
	"io"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

const (
	// initName is the argv[0] under which this executable acts as a container's init.
	initName = "quarry-container-init"
	// initFD is init's end of the wire.
	initFD = 3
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
	onThisThread := func(chore func() error) error {
		done := make(chan error)
		chores <- func() { done <- chore() }
		return <-done
	}
	l := &launcher{host: host, rootless: config.Rootless, unfiltered: onThisThread}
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
