package blob

import (
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"quarry/internal/base/unit"
)

const (
	// partialPrefix names a file that is still being written.
	partialPrefix = "partial-"
	// derivedPrefix names a file that holds the ID of what Derive made for a key.
	derivedPrefix = "derived-"
	// readableByAll lets a program that is handed a file as its input open it again through /dev/stdin.
	readableByAll = 0o444
)

// Put stores what write writes, unless it fails.
func (c *Cache) Put(write func(io.Writer) error) (ID, error) {
	var id ID
	err := c.create(func(w io.Writer) (string, error) {
		hash := sha256.New()
		if err := write(io.MultiWriter(w, hash)); err != nil {
			return "", err
		}
		id = idOf(hash)
		return string(id), nil
	})
	if err != nil {
		return "", err
	}
	return id, nil
}

// PutText is Put for content that is in memory.
func (c *Cache) PutText(text string) (ID, error) {
	return c.Put(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Derive returns the blob that produce made for the same key before, if the cache still has it, and
// otherwise calls produce. The key must hold everything that the content depends on.
func (c *Cache) Derive(key string, produce func() (ID, error)) (ID, error) {
	if id, ok := c.Derived(key); ok {
		return id, nil
	}
	id, err := produce()
	if err != nil {
		return "", err
	}
	err = c.create(func(w io.Writer) (string, error) {
		_, err := io.WriteString(w, string(id))
		return recordName(key), err
	})
	if err != nil {
		return "", err
	}
	return id, nil
}

func recordName(key string) string { return derivedPrefix + string(Sum([]byte(key))) }

// Derived returns the blob that Derive made for a key, if the cache still has it.
func (c *Cache) Derived(key string) (ID, bool) {
	id, err := os.ReadFile(filepath.Join(c.dir, recordName(key)))
	if err != nil {
		return "", false
	}
	f, err := c.openIntact(ID(id))
	if err != nil {
		return "", false
	}
	f.Close()
	return ID(id), true
}

// Scratch returns a file with no name on the cache's disk, which is gone once it is closed.
func (c *Cache) Scratch() (*os.File, error) {
	f, err := c.createPartial()
	if err != nil {
		return nil, err
	}
	if err := os.Remove(f.Name()); err != nil {
		f.Close()
		return nil, err
	}
	if err := f.Chmod(readableByAll); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// create makes a file appear whole or not at all, under the name that write returns.
func (c *Cache) create(write func(io.Writer) (name string, err error)) error {
	err := c.writeThenRename(write)
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		c.halve()
		for _, lesser := range c.Lesser {
			lesser.halve()
		}
	}
	return err
}

func (c *Cache) writeThenRename(write func(io.Writer) (name string, err error)) error {
	f, err := c.createPartial()
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	defer f.Close()
	name, err := write(f)
	if err != nil {
		return err
	}
	size, err := f.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	if err := f.Chmod(readableByAll); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	c.makeRoom(unit.Bytes(size))
	return os.Rename(f.Name(), filepath.Join(c.dir, name))
}

func (c *Cache) createPartial() (*os.File, error) {
	// An operator may have removed the folder since the cache was opened.
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, err
	}
	return os.CreateTemp(c.dir, partialPrefix)
}
