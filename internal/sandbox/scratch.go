//go:build linux

package sandbox

import (
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// scratch is the container's /tmp. Unmounting interrupts every core of the host, and most runs
// never touch /tmp, so it is replaced only when inotify saw something happen in it. Whatever is
// done to an empty folder, even making a file with no name, raises an event on the folder.
type scratch struct {
	events int // the inotify descriptor
	watch  int // its watch on the current mount
}

func mountScratch() (*scratch, error) {
	events, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, fmt.Errorf("watch %s: %w", ScratchDir, err)
	}
	s := &scratch{events: events}
	if err := s.mount(); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *scratch) mount() (err error) {
	// Its pages count against the run's memory limit, which is the bound that matters.
	const options = "mode=1777,size=4g,nr_inodes=32k"
	if err := unix.Mount("quarry", ScratchDir, "tmpfs", noSUIDOrDevices, options); err != nil {
		return fmt.Errorf("mount %s: %w", ScratchDir, err)
	}
	if s.watch, err = unix.InotifyAddWatch(s.events, ScratchDir, unix.IN_ALL_EVENTS); err != nil {
		return fmt.Errorf("watch %s: %w", ScratchDir, err)
	}
	return nil
}

// touched reports whether anything has happened since the last call.
func (s *scratch) touched() (touched bool) {
	var buf [1024]byte
	for {
		if _, err := unix.Read(s.events, buf[:]); err != nil {
			return touched || !errors.Is(err, unix.EAGAIN)
		}
		touched = true
	}
}

func (s *scratch) replace() error {
	// The host may still be collecting files from the old mount, which must not be heard.
	if _, err := unix.InotifyRmWatch(s.events, uint32(s.watch)); err != nil {
		return fmt.Errorf("stop watching %s: %w", ScratchDir, err)
	}
	s.touched() // forgets the events of the old mount
	if err := unix.Unmount(ScratchDir, unix.MNT_DETACH); err != nil {
		return fmt.Errorf("unmount %s: %w", ScratchDir, err)
	}
	return s.mount()
}
