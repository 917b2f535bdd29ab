//go:build linux

package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"path"
)

// Load replaces the content of /program. The pages are the host's, and no run is charged for them.
func (c *container) Load(files Files) error {
	c.heldKey = nil
	if err := replaceFiles(c.stage, files); err != nil {
		return fmt.Errorf("load the program into its container: %w", err)
	}
	return nil
}

// Hold is Load, unless the last files to be loaded were given here under the same key.
func (c *container) Hold(key any, files Files) error {
	if c.heldKey == key {
		return nil
	}
	if err := c.Load(files); err != nil {
		return err
	}
	c.heldKey = key
	return nil
}

func replaceFiles(stage *os.Root, files Files) error {
	old, err := fs.ReadDir(stage.FS(), ".")
	if err != nil {
		return err
	}
	for _, entry := range old {
		if err := stage.RemoveAll(entry.Name()); err != nil {
			return err
		}
	}
	for name, content := range files {
		if err := writeExecutable(stage, name, content); err != nil {
			return err
		}
	}
	return nil
}

// writeExecutable makes a file that every user can run, whatever the umask.
func writeExecutable(stage *os.Root, name string, content []byte) error {
	if err := makeOpenDirs(stage, path.Dir(name)); err != nil {
		return err
	}
	if err := WithoutForks(func() error { return stage.WriteFile(name, content, 0o755) }); err != nil {
		return err
	}
	return stage.Chmod(name, 0o755)
}

// makeOpenDirs makes folders that every user can enter, whatever the umask.
func makeOpenDirs(stage *os.Root, dir string) error {
	if err := stage.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for ; dir != "."; dir = path.Dir(dir) {
		if err := stage.Chmod(dir, 0o755); err != nil {
			return err
		}
	}
	return nil
}
