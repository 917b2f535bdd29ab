package archive

import (
	"io/fs"
	"os"
	"path/filepath"

	"quarry/internal/base/unit"
)

// AddFolder takes all that is in a folder of the host.
func (c *Collector) AddFolder(dir string) error {
	addFile := func(name string, f *os.File, size int64) error {
		if err := c.count(1, unit.Bytes(size), name); err != nil {
			return err
		}
		_, err := c.store(name, f)
		return err
	}
	addLink := func(name, target string) error {
		if err := c.count(1, 0, name); err != nil {
			return err
		}
		return c.link(name, target, false)
	}
	return Walk(dir, addFile, addLink)
}

// FileFunc is given a regular file, which is closed when it returns.
type FileFunc func(name string, f *os.File, size int64) error

// LinkFunc is given a symbolic link.
type LinkFunc func(name, target string) error

// Walk calls onFile for each regular file in a folder and onLink for each link, by slash-separated path.
// It follows no link, and passes over or refuses what Clean does.
func Walk(dir string, onFile FileFunc, onLink LinkFunc) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return walker{root: root, onFile: onFile, onLink: onLink}.visitFolder(".")
}

// walker does what fs.WalkDir cannot, which is to open a name that is not UTF-8.
type walker struct {
	root   *os.Root
	onFile FileFunc
	onLink LinkFunc
}

func (w walker) visitFolder(dir string) error {
	folder, err := w.root.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(-1)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := filepath.ToSlash(filepath.Join(dir, entry.Name()))
		if err := w.visit(name, entry); err != nil {
			return err
		}
	}
	return nil
}

func (w walker) visit(name string, entry fs.DirEntry) error {
	clean, err := Clean(name)
	if err != nil {
		return err
	}
	switch {
	case clean == "":
		return nil
	case entry.IsDir():
		return w.visitFolder(name)
	case entry.Type()&fs.ModeSymlink != 0:
		return w.visitLink(name)
	case entry.Type().IsRegular():
		return w.visitFile(name)
	}
	return nil
}

func (w walker) visitLink(name string) error {
	target, err := w.root.Readlink(name)
	if err != nil {
		return err
	}
	return w.onLink(name, filepath.ToSlash(target))
}

func (w walker) visitFile(name string) error {
	f, err := w.root.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return w.onFile(name, f, info.Size())
}
