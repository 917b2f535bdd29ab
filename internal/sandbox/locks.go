//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// lockDirs is where the processes of a host keep the locks by which they share its cores.
//
// Where everyone may write the shared folder, it is all that is used. Where only root may, root makes
// the files there, and other users lock them once they exist. Until then those users have only the
// fallback, so everyone locks there as well. It is not enough alone, as a service may have its own /tmp.
type lockDirs struct {
	shared, fallback string
}

var hostLockDirs = lockDirs{shared: "/run/lock", fallback: "/tmp"}

const turnstileLock = "cores"

func coreLock(core int) string { return fmt.Sprint("core-", core) }

// hostLock is one lock's file in each folder that is in use.
type hostLock []*os.File

func (d lockDirs) open(name string) (hostLock, error) {
	shared, err := openLockFile(d.shared, name)
	if isOutOfReach(err) {
		return d.openFallbackAlone(name)
	}
	if err != nil {
		return nil, err
	}
	lock := hostLock{shared}
	if isOpenToAll(d.shared) {
		return lock, nil
	}
	// Any user can put something else under the fallback's name, which must not stop the judging.
	if fallback, err := openLockFile(d.fallback, name); err == nil {
		lock = append(lock, fallback)
	}
	return lock, nil
}

func (d lockDirs) openFallbackAlone(name string) (hostLock, error) {
	fallback, err := openLockFile(d.fallback, name)
	if err != nil {
		return nil, err
	}
	return hostLock{fallback}, nil
}

// share makes the files in the shared folder, for users who could not. If this process cannot use them,
// it returns what that means and the fix.
func (d lockDirs) share(cores []int) (caveat string) {
	names := []string{turnstileLock}
	for _, core := range cores {
		names = append(names, coreLock(core))
	}
	for _, name := range names {
		f, err := openLockFile(d.shared, name)
		if err != nil {
			return fmt.Sprintf("the locks on cores are in %s alone (%v), so a Quarry process with a %[1]s of its own "+
				"could judge on the same core as this one; let this user write %[3]s, or run `sudo quarry doctor` "+
				"after each boot, which leaves the locks there", d.fallback, err, d.shared)
		}
		f.Close()
	}
	return ""
}

func isOutOfReach(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.EROFS)
}

func isOpenToAll(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && info.Mode().Perm()&0o002 != 0
}

func openLockFile(dir, name string) (*os.File, error) {
	path := filepath.Join(dir, "quarry-"+name+".lock")
	// In a sticky folder O_CREAT is refused on another user's file, even to root.
	const flags = os.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK
	for {
		f, err := os.OpenFile(path, flags, 0)
		if !errors.Is(err, fs.ErrNotExist) {
			return f, err
		}
		f, err = os.OpenFile(path, flags|os.O_CREATE|os.O_EXCL, 0o444)
		if errors.Is(err, fs.ErrExist) {
			continue // another process has just made it
		}
		if err != nil {
			return nil, err
		}
		if err := f.Chmod(0o444); err != nil { // whatever the umask
			f.Close()
			return nil, err
		}
		return f, nil
	}
}

// tryLock may hold some of the files when it fails, until they are unlocked.
func tryLock(lock hostLock) bool {
	for _, f := range lock {
		if !tryLockFile(f) {
			return false
		}
	}
	return true
}

// isHeld asks by sharing the lock, so that two who ask do not take each other for its holder. Unlock it afterwards.
func isHeld(lock hostLock) bool {
	return slices.ContainsFunc(lock, func(f *os.File) bool {
		return unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB) != nil
	})
}

// unlock does not rely on closing: a child that is being started may hold a copy of the descriptor.
func unlock(lock hostLock) {
	for _, f := range lock {
		_ = unix.Flock(int(f.Fd()), unix.LOCK_UN) // closing releases it too, a moment later at worst
		f.Close()
	}
}

func tryLockFile(f *os.File) bool { return unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil }
