// Package archive takes in files as people send them: a folder, a zip, a tar.gz or loose files. It
// turns them into a tree of blobs with clean paths and no links, within stated limits and in bounded
// memory. Nothing is ever written under a name that a stranger chose.
package archive

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// The limits on one package.
const (
	MaxPacked   = 2 * unit.GiB
	MaxExpanded = 4 * unit.GiB
	MaxFile     = unit.GiB
	MaxEntries  = 50_000
)

// Error is what is wrong with the files themselves. Any other error is ours.
type Error struct {
	Cause   string // the message in English
	message i18n.Message
}

func (e *Error) Error() string { return e.Cause }

// Message can be worded in any language.
func (e *Error) Message() i18n.Message { return e.message }

// Refuse makes an *Error.
func Refuse(message i18n.Message) error {
	return &Error{Cause: message.String(), message: message}
}

// Collector gathers one package.
type Collector struct {
	cache    *blob.Cache
	files    blob.Tree
	links    map[string]string // to the target, as a path from the root
	sizes    map[blob.ID]unit.Bytes
	entries  int
	expanded unit.Bytes
	linked   unit.Bytes // the size of the files that links have repeated
}

// NewCollector keeps contents in the cache.
func NewCollector(cache *blob.Cache) *Collector {
	return &Collector{
		cache: cache,
		files: blob.Tree{},
		links: map[string]string{},
		sizes: map[blob.ID]unit.Bytes{},
	}
}

// Next starts another collector, whose limits are what this one has left of them.
func (c *Collector) Next() *Collector {
	next := NewCollector(c.cache)
	next.entries = c.entries
	next.expanded = c.expanded
	next.linked = c.linked
	return next
}

// Add takes one file, whose size need not be known.
func (c *Collector) Add(name string, content io.Reader) error {
	size, err := c.store(name, content)
	if err != nil {
		return err
	}
	return c.count(1, size, name)
}

// tarMagicEnd is where the word ustar ends in a tar's first header.
const tarMagicEnd = 262

// AddAny unpacks content that is a zip, tar or tar.gz, whatever its name, and otherwise adds it as a file.
func (c *Collector) AddAny(name string, content io.Reader) error {
	r := bufio.NewReader(content)
	head, _ := r.Peek(tarMagicEnd) // An error comes again on reading.
	switch {
	case IsZip(head):
		return c.AddZip(name, r)
	case startsWithAny(head, "\x1f\x8b"):
		return c.addTarGz(name, r)
	case len(head) == tarMagicEnd && bytes.HasSuffix(head, []byte("ustar")):
		return c.addTar(name, r)
	case startsWithAny(head, "Rar!", "7z\xbc\xaf", "\xfd7zXZ", "BZh9", "\x28\xb5\x2f\xfd"): // The last is zstd.
		return Refuse(i18n.Say("archive.unknown_kind", "name", name))
	}
	return c.Add(name, r)
}

// IsZip goes by a file's first bytes.
func IsZip(head []byte) bool { return startsWithAny(head, "PK\x03\x04", "PK\x05\x06") }

func startsWithAny(head []byte, magics ...string) bool {
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}

// Tree returns the files, each link replaced by what it points to.
func (c *Collector) Tree() (blob.Tree, error) {
	if err := c.resolveLinks(); err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(c.files))
	if len(names) == 0 {
		return nil, Refuse(i18n.Say("archive.no_files"))
	}
	for _, name := range names {
		if len(name) > maxPath || len(beneath(names, name)) > 0 {
			return nil, Refuse(i18n.Say("archive.file_and_folder", "name", name))
		}
	}
	return c.files, nil
}

// count charges entries and their size against the limits.
func (c *Collector) count(entries int, size unit.Bytes, name string) error {
	c.entries += entries
	// A header may declare any size, which must not overflow the sum.
	c.expanded += min(size, MaxExpanded+1)
	switch {
	case size > MaxFile || size < 0:
		return Refuse(i18n.Say("archive.file_too_large", "name", name, "limit", MaxFile))
	case c.expanded > MaxExpanded:
		return Refuse(i18n.Say("archive.files_too_large", "limit", MaxExpanded))
	case c.entries > MaxEntries:
		return Refuse(i18n.Say("archive.too_many_files", "limit", MaxEntries))
	}
	return nil
}

// store keeps a file's content, unless its name is one to pass over. It does not count it.
func (c *Collector) store(name string, content io.Reader) (unit.Bytes, error) {
	clean, err := Clean(name)
	if err != nil {
		return 0, err
	}
	if clean == "" {
		return 0, nil
	}
	var size int64
	id, err := c.cache.Put(func(w io.Writer) (err error) {
		size, err = io.Copy(w, readUpload(clean, content, MaxFile+1))
		return err
	})
	if err != nil {
		return 0, err
	}
	if earlier, exists := c.files[clean]; exists && earlier != id {
		return 0, Refuse(i18n.Say("archive.duplicate_name", "name", clean))
	}
	c.files[clean] = id
	c.sizes[id] = unit.Bytes(size)
	return unit.Bytes(size), nil
}

// readUpload reads up to a limit, and makes a failure to read an *Error. That tells it from a failure to
// write to the cache, which comes out of the same copy.
func readUpload(name string, content io.Reader, limit unit.Bytes) io.Reader {
	return uploadReader{name: name, content: io.LimitReader(content, int64(limit))}
}

type uploadReader struct {
	name    string
	content io.Reader
}

func (u uploadReader) Read(p []byte) (int, error) {
	n, err := u.content.Read(p)
	if err != nil && err != io.EOF {
		return n, fmt.Errorf("%w: %w", Refuse(i18n.Say("archive.unreadable", "name", u.name)), err)
	}
	return n, err
}
