package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func dirWithMode(t *testing.T, mode fs.FileMode) string {
	dir, err := os.MkdirTemp("", "quarry-locks-") // the parent of t.TempDir may be closed to other users
	if err := errors.Join(err, os.Chmod(dir, mode)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// asUser runs do with a user's rights on files, on a thread that ends with it.
func asUser(uid int, do func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		_ = errors.Join(unix.Setfsgid(uid), unix.Setfsuid(uid)) // they report no failure
		do()
	}()
	<-done
}

func TestProcessesExcludeEachOtherWhereOnlyRootMayWriteTheLockFolder(t *testing.T) {
	const root, user, otherUser = 0, 65534, 65533
	for name, c := range map[string]struct {
		first, second       int
		sameTmp, rootHasRun bool
	}{
		"two services with their own /tmp":     {first: root, second: root},
		"a user after a service":               {first: root, second: user},
		"root after a user":                    {first: user, second: root, sameTmp: true},
		"two users":                            {first: user, second: otherUser, sameTmp: true},
		"two users' services, once root's run": {first: user, second: otherUser, rootHasRun: true},
	} {
		t.Run(name, func(t *testing.T) {
			first := lockDirs{shared: dirWithMode(t, 0o755), fallback: dirWithMode(t, 0o777|fs.ModeSticky)}
			second := first
			if !c.sameTmp {
				second.fallback = dirWithMode(t, 0o777|fs.ModeSticky)
			}
			if c.rootHasRun {
				first.share([]int{0})
			}
			claim := func(uid int, dirs lockDirs) (lock hostLock, err error) {
				ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
				defer cancel()
				asUser(uid, func() { _, lock, err = dirs.claimCore(ctx, []int{0}) })
				return lock, err
			}
			held, err := claim(c.first, first)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := claim(c.second, second); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("claiming a core that is held: got %v", err)
			}
			unlock(held)
			if held, err = claim(c.second, second); err != nil {
				t.Errorf("claiming it once it is free: got %v", err)
			}
			unlock(held)
		})
	}
}

func TestAUserWhoCannotShareTheLocksIsTold(t *testing.T) {
	dirs, cores := lockDirs{shared: dirWithMode(t, 0o755), fallback: t.TempDir()}, []int{0, 1}
	var before, after string
	asUser(65534, func() { before = dirs.share(cores) })
	byRoot := dirs.share(cores)
	asUser(65534, func() { after = dirs.share(cores) })
	if !strings.Contains(before, "sudo quarry doctor") || byRoot != "" || after != "" {
		t.Errorf("a user is told %q, then root %q, and then the user %q", before, byRoot, after)
	}
}
