package local

import (
	"io/fs"
	"os"
	"syscall"
)

// writePrivate replaces a file whole, with one that only its owner can read.
func (f *Folder) writePrivate(name string, content []byte) error {
	temp, err := os.CreateTemp(f.Dir, name+".")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	defer temp.Close()
	if _, err := temp.Write(content); err != nil {
		return err
	}
	if err := temp.Sync(); err != nil {
		return err
	}
	if err := temp.Close(); err != nil {
		return err
	}
	return os.Rename(temp.Name(), f.path(name))
}

func (f *Folder) openLog(name string) (*os.File, error) {
	return os.OpenFile(f.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
}

func owner(info fs.FileInfo) *syscall.Credential {
	stat := info.Sys().(*syscall.Stat_t)
	return &syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}
}

// makeDirFor makes a folder with exactly this mode, owned by user unless that is nil.
func makeDirFor(user *syscall.Credential, dir string, mode fs.FileMode) error {
	if err := os.MkdirAll(dir, mode); err != nil {
		return err
	}
	if err := os.Chmod(dir, mode); err != nil {
		return err
	}
	if user == nil {
		return nil
	}
	return os.Chown(dir, int(user.Uid), int(user.Gid))
}

// SyncDir makes a rename in a folder survive a loss of power.
func SyncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
