package blob

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Open returns the blob, positioned at its start.
func (c *Cache) Open(ctx context.Context, id ID) (*os.File, error) {
	f, err := c.openIntact(id)
	if errors.Is(err, fs.ErrNotExist) {
		return c.fetchAndOpen(ctx, id)
	}
	return f, err
}

func (c *Cache) fetchAndOpen(ctx context.Context, id ID) (*os.File, error) {
	if c.Fetch == nil {
		return nil, fmt.Errorf("the cache has lost file %s; it may need more than its %s (QUARRY_CACHE_MB)",
			id, c.limit)
	}
	got, err := c.Put(func(w io.Writer) error { return c.Fetch(ctx, id, w) })
	if err != nil {
		return nil, fmt.Errorf("fetch file %s: %w", id, err)
	}
	if got != id {
		return nil, fmt.Errorf("fetch file %s: its content has hash %s", id, got)
	}
	return c.openIntact(id)
}

// Text returns the whole of a blob that is known to be small.
func (c *Cache) Text(ctx context.Context, id ID) (string, error) {
	f, err := c.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(int(info.Size()))
	if _, err := io.Copy(&text, f); err != nil {
		return "", err
	}
	return text.String(), nil
}

// Copy writes a blob out. One that the cache lacks passes through and is not kept.
func (c *Cache) Copy(ctx context.Context, id ID, w io.Writer) error {
	f, err := c.openIntact(id)
	if errors.Is(err, fs.ErrNotExist) && c.Fetch != nil {
		return c.Fetch(ctx, id, w)
	}
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// Vouch fails if a file that Open gave has been damaged since, so that what came of reading it is not believed.
func (c *Cache) Vouch(id ID, f *os.File) error {
	if !c.intact(id, f) {
		return &fs.PathError{Op: "damaged while in use:", Path: f.Name(), Err: syscall.EIO}
	}
	return nil
}

// openIntact treats a damaged file as a missing one.
func (c *Cache) openIntact(id ID) (*os.File, error) {
	f, err := os.Open(filepath.Join(c.dir, filepath.Base(string(id))))
	if err != nil {
		return nil, err
	}
	if !c.intact(id, f) {
		f.Close()
		return nil, fs.ErrNotExist
	}
	return f, nil
}

// intact reports whether a file has the content that its ID says. It does not move the file's position.
func (c *Cache) intact(id ID, f *os.File) bool {
	info, err := f.Stat()
	if err != nil {
		return false
	}
	_, changed := fileTimes(info)
	if whenVerified, ok := c.verified.Get(id); ok && whenVerified.Equal(changed) {
		return true
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(f, 0, info.Size())); err != nil {
		return false
	}
	if idOf(hash) != id {
		return false
	}
	c.verified.Add(id, changed)
	return true
}
