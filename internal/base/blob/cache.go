// Package blob keeps files on disk under their SHA-256, within a size bound.
//
// The cache may lose or damage anything at any time. A file is checked against its name before it
// is first used and again whenever it has changed, and is fetched anew if it fails. Several
// processes can share one cache.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"quarry/internal/base/unit"
)

// ID is a SHA-256 in hexadecimal.
type ID string

// Sum returns the ID of some content.
func Sum(content []byte) ID {
	sum := sha256.Sum256(content)
	return ID(hex.EncodeToString(sum[:]))
}

// Fetcher writes the content of a blob that the cache lacks.
type Fetcher func(ctx context.Context, id ID, w io.Writer) error

// Cache is safe for concurrent use.
type Cache struct {
	// Fetch, if set before first use, supplies the blobs that the cache lacks.
	Fetch Fetcher

	dir   string
	limit unit.Bytes

	mu        sync.Mutex
	verified  map[ID]time.Time // the file's change time when it was checked
	untrimmed unit.Bytes       // added since the last trim
}

// maxVerified bounds the memory spent on remembering checks.
const maxVerified = 50_000

// Open uses dir, which only its owner should be able to enter.
func Open(dir string, limit unit.Bytes) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return &Cache{dir: dir, limit: limit, verified: map[ID]time.Time{}, untrimmed: limit}, nil
}

// Put stores what write writes, unless it fails.
func (c *Cache) Put(write func(io.Writer) error) (ID, error) {
	hash := sha256.New()
	var id ID
	err := c.create(func(w io.Writer) (string, error) {
		err := write(io.MultiWriter(w, hash))
		id = ID(hex.EncodeToString(hash.Sum(nil)))
		return string(id), err
	})
	return id, err
}

// create makes a file appear whole or not at all, under the name that write returns.
func (c *Cache) create(write func(io.Writer) (name string, err error)) (err error) {
	defer func() {
		if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
			c.halve()
		}
	}()
	if err := os.MkdirAll(c.dir, 0o700); err != nil { // an operator may clear the cache while we run
		return err
	}
	f, err := os.CreateTemp(c.dir, partialPrefix)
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
	// A program that is handed the file as its input may open it again through /dev/stdin.
	if err := errors.Join(err, f.Chmod(0o444), f.Close()); err != nil {
		return err
	}
	c.makeRoom(unit.Bytes(size))
	return os.Rename(f.Name(), filepath.Join(c.dir, name))
}

// Open returns the blob, positioned at its start.
func (c *Cache) Open(ctx context.Context, id ID) (*os.File, error) {
	f, err := c.openIntact(id)
	if !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	if c.Fetch == nil {
		return nil, fmt.Errorf("the cache has lost file %s; it may need more than its %s (QUARRY_CACHE_MB)", id, c.limit)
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

func (c *Cache) intact(id ID, f *os.File) bool {
	info, err := f.Stat()
	if err != nil {
		return false
	}
	_, changed := fileTimes(info)
	c.mu.Lock()
	checked := c.verified[id].Equal(changed)
	c.mu.Unlock()
	if checked {
		return true
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(f, 0, info.Size())); err != nil || ID(hex.EncodeToString(hash.Sum(nil))) != id {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.verified) >= maxVerified {
		clear(c.verified)
	}
	c.verified[id] = changed
	return true
}

// Derive returns the blob that produce made for the same key before, if the cache still has it, and
// otherwise calls produce. The key must hold everything that the content depends on.
func (c *Cache) Derive(key string, produce func() (ID, error)) (ID, error) {
	name := "derived-" + string(Sum([]byte(key)))
	if known, err := os.ReadFile(filepath.Join(c.dir, name)); err == nil {
		if f, err := c.openIntact(ID(known)); err == nil {
			return ID(known), f.Close()
		}
	}
	id, err := produce()
	if err != nil {
		return "", err
	}
	return id, c.create(func(w io.Writer) (string, error) {
		_, err := io.WriteString(w, string(id))
		return name, err
	})
}

// PutText is Put for content that is in memory.
func (c *Cache) PutText(text string) (ID, error) {
	return c.Put(func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Text returns the whole of a blob that is known to be small.
func (c *Cache) Text(ctx context.Context, id ID) (string, error) {
	f, err := c.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer f.Close()
	var text strings.Builder
	if info, err := f.Stat(); err == nil {
		text.Grow(int(info.Size()))
	}
	_, err = io.Copy(&text, f)
	return text.String(), err
}

// Scratch returns a file with no name on the cache's disk, which is gone once it is closed.
func (c *Cache) Scratch() (*os.File, error) {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return nil, err
	}
	f, err := os.CreateTemp(c.dir, partialPrefix)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.Remove(f.Name()), f.Chmod(0o444)); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Copy writes a blob out. One that the cache lacks passes through and is not kept.
func (c *Cache) Copy(ctx context.Context, id ID, w io.Writer) error {
	f, err := c.openIntact(id)
	if errors.Is(err, fs.ErrNotExist) && c.Fetch != nil {
		return c.Fetch(ctx, id, w)
	} else if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}
