//go:build linux

package sandbox

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// tree is a detached, read-only copy of a host mount.
type tree struct {
	fd     int
	target string // where it belongs in the container
}

func cloneTree(source, target string, attr uint64) (tree, error) {
	fd, err := unix.OpenTree(unix.AT_FDCWD, source, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
	if err != nil {
		return tree{}, err
	}
	restrictions := &unix.MountAttr{Attr_set: attr | unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NOSUID}
	if err := unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, restrictions); err != nil {
		return tree{}, err
	}
	return tree{fd: fd, target: target}, nil
}

// attach mounts the tree beneath root, and closes it.
func (t tree) attach(root string) error {
	defer unix.Close(t.fd)
	mountPoint := root + t.target
	if err := t.makeMountPoint(mountPoint); err != nil {
		return err
	}
	return unix.MoveMount(t.fd, "", unix.AT_FDCWD, mountPoint, unix.MOVE_MOUNT_F_EMPTY_PATH)
}

// makeMountPoint makes a folder for a folder, and an empty file for anything else.
func (t tree) makeMountPoint(path string) error {
	var stat unix.Stat_t
	if err := unix.Fstat(t.fd, &stat); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT == unix.S_IFDIR {
		return os.MkdirAll(path, 0o755)
	}
	return os.WriteFile(path, nil, 0o644)
}
