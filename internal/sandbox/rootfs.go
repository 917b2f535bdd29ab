//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// systemPaths are shown where the host has them. /usr/local and /usr/src are left out, since
// people keep checkouts and data there.
var systemPaths = []string{
	"/bin", "/lib", "/lib64",
	"/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/etc/alternatives", "/etc/ld.so.cache",
}

// Shows reports whether containers see a host path at the same place with no Mount.
func Shows(path string) bool {
	for _, dir := range systemPaths {
		if within(dir, path) {
			return true
		}
	}
	return false
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

// tree is a detached, read-only copy of a host mount.
type tree struct {
	fd     int
	target string
}

func cloneTree(source, target string, attr uint64) (tree, error) {
	fd, err := unix.OpenTree(unix.AT_FDCWD, source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
	if err == nil {
		err = unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE,
			&unix.MountAttr{Attr_set: attr | unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID})
	}
	if err != nil {
		return tree{}, fmt.Errorf("mount %s: %w", source, err)
	}
	return tree{fd, target}, nil
}

func (t tree) attach(root string) error {
	defer unix.Close(t.fd)
	target := root + t.target
	var stat unix.Stat_t
	err := errors.Join(unix.Fstat(t.fd, &stat), os.MkdirAll(filepath.Dir(target), 0o755))
	if stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		err = errors.Join(err, os.MkdirAll(target, 0o755))
	} else {
		err = errors.Join(err, os.WriteFile(target, nil, 0o644))
	}
	if err == nil {
		err = unix.MoveMount(t.fd, "", unix.AT_FDCWD, target, unix.MOVE_MOUNT_F_EMPTY_PATH)
	}
	if err != nil {
		return fmt.Errorf("mount at %s: %w", t.target, err)
	}
	return nil
}

// cloneHostTrees gathers everything that the container takes from the host, before the new root
// covers any of it.
func cloneHostTrees(mounts []Mount) (trees []tree, links map[string]string, err error) {
	links = map[string]string{
		"/dev/fd": "/proc/self/fd", "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2",
		"/dev/shm": ScratchDir,
	}
	add := func(source, target string, attr uint64) {
		t, cloneErr := cloneTree(source, target, attr)
		trees, err = append(trees, t), errors.Join(err, cloneErr)
	}
	for _, path := range systemPaths {
		if target, err := os.Readlink(path); err == nil {
			links[path] = target
		} else if _, err := os.Stat(path); err == nil {
			add(path, path, unix.MOUNT_ATTR_NODEV)
		}
	}
	for _, m := range mounts {
		add(m.Source, m.Target, unix.MOUNT_ATTR_NODEV)
	}
	for _, device := range []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"} {
		add(device, device, unix.MOUNT_ATTR_NOEXEC)
	}
	return trees, links, err
}

// enterRoot builds the container's file system and leaves the host's behind. It returns a
// descriptor through which the host writes what programs see, read-only, in /program.
//
// The root is a chroot inside the pivoted mount namespace. The kernel refuses user namespaces to a
// chrooted process, which closes the one door that seccomp cannot: clone3 passes its flags in
// memory, and must stay allowed for forking into a v2 cgroup.
func enterRoot(mounts []Mount) (stage int, err error) {
	const outer, root, staged = "/tmp", "/tmp/root", "/tmp/stage"
	const harmless = unix.MS_NOSUID | unix.MS_NODEV
	var trees []tree
	var links map[string]string
	steps := []struct {
		name string
		do   func() error
	}{
		{"make mounts private", func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") }},
		{"copy the host's mounts", func() (err error) { trees, links, err = cloneHostTrees(mounts); return err }},
		{"mount the root", func() error { return unix.Mount("quarry", outer, "tmpfs", harmless, "mode=755") }},
		{"make folders", func() error {
			return errors.Join(os.MkdirAll(root+"/proc", 0o755), os.Mkdir(root+ScratchDir, 0o755), os.Mkdir(staged, 0o755))
		}},
		{"mount " + ProgramDir, func() (err error) {
			if err = unix.Mount("quarry", staged, "tmpfs", harmless, "mode=755"); err != nil {
				return err
			}
			if stage, err = unix.Open(staged, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
				return err
			}
			t, err := cloneTree(staged, ProgramDir, 0)
			trees = append(trees, t)
			return err
		}},
		{"fill the root", func() (err error) {
			for _, t := range trees {
				err = errors.Join(err, t.attach(root))
			}
			for path, target := range links {
				err = errors.Join(err, os.MkdirAll(filepath.Dir(root+path), 0o755), os.Symlink(target, root+path))
			}
			return err
		}},
		{"mount /proc", func() error {
			return unix.Mount("proc", root+"/proc", "proc", harmless|unix.MS_NOEXEC|unix.MS_RDONLY, "hidepid=ptraceable,subset=pid")
		}},
		{"leave the host's root", func() error {
			if err := errors.Join(unix.Chdir(outer), unix.PivotRoot(".", ".")); err != nil {
				return err
			}
			return unix.Unmount(".", unix.MNT_DETACH)
		}},
		{"make the root read-only", func() error {
			return unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
		}},
		{"enter the root", func() error { return errors.Join(unix.Chroot("/root"), unix.Chdir("/")) }},
	}
	for _, step := range steps {
		if err := step.do(); err != nil {
			return 0, fmt.Errorf("%s: %w", step.name, err)
		}
	}
	return stage, nil
}
