// Package archive takes in files as people send them: a folder, a zip, a tar.gz or loose files. It
// turns them into a tree of blobs with clean paths and no links, within stated limits and in bounded
// memory. Nothing is ever written under a name that a stranger chose.
package archive

import (
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
)

// The limits on one package.
const (
	MaxPacked   = 2 * unit.GiB
	MaxExpanded = 4 * unit.GiB
	MaxFile     = unit.GiB
	MaxEntries  = 50_000
	// maxLinked bounds what links repeat. Groups often share tests, so it is the more generous.
	maxLinked   = 4 * MaxExpanded
	maxPath     = 512
	maxLinkHops = 16
)

// Error is what is wrong with the files themselves. Any other error is ours.
type Error struct{ Cause string }

func (e *Error) Error() string { return e.Cause }

func refuse(format string, args ...any) error {
	return &Error{textenc.Printable(fmt.Sprintf(format, args...))}
}

// Collector gathers one package.
type Collector struct {
	cache    *blob.Cache
	files    blob.Tree
	links    map[string]string // to the target, as a path from the root
	sizes    map[blob.ID]unit.Bytes
	entries  int
	expanded unit.Bytes
}

// NewCollector keeps contents in the cache.
func NewCollector(cache *blob.Cache) *Collector {
	return &Collector{cache: cache, files: blob.Tree{}, links: map[string]string{}, sizes: map[blob.ID]unit.Bytes{}}
}

var driveLetter = regexp.MustCompile(`^[A-Za-z]:`)

// Clean returns a path as the tree has it, or "" for what an operating system or an editor left.
func Clean(name string) (string, error) {
	name = strings.ReplaceAll(textenc.Decode([]byte(name)), `\`, "/")
	clean := path.Clean(name)
	switch {
	case len(name) > maxPath:
		return "", refuse("the path %.60q… is longer than %d bytes", name, maxPath)
	case path.Base(name) == "Icon\n": // a folder's picture on macOS, whose CR has become LF
		return "", nil
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", refuse("the path %q has a control character", name)
	case path.IsAbs(clean) || driveLetter.MatchString(clean) || clean == ".." || strings.HasPrefix(clean, "../"):
		return "", refuse("the path %q leaves the package", name)
	}
	for part := range strings.SplitSeq(clean, "/") {
		if part == "__MACOSX" || part == "__pycache__" || part == "Thumbs.db" || part == "desktop.ini" || part[0] == '.' && part != ".timelimit" {
			return "", nil
		}
	}
	return clean, nil
}

func (c *Collector) count(entries int, size unit.Bytes, name string) error {
	c.entries, c.expanded = c.entries+entries, c.expanded+min(size, MaxExpanded+1)
	switch {
	case size > MaxFile || size < 0:
		return refuse("%.200s is larger than the limit of %v for a file", name, MaxFile)
	case c.expanded > MaxExpanded:
		return refuse("the files expand to more than the limit of %v", MaxExpanded)
	case c.entries > MaxEntries:
		return refuse("there are more than %d files, which is the limit", MaxEntries)
	}
	return nil
}

// Add takes one file, whose size need not be known.
func (c *Collector) Add(name string, content io.Reader) error {
	size, err := c.store(name, content)
	if err != nil {
		return err
	}
	return c.count(1, size, name)
}

// unreadable marks an error as the source's and not the cache's.
type unreadable struct {
	io.Reader
	name string
}

func (u unreadable) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && err != io.EOF { //nolint:errorlint // a Reader returns io.EOF itself
		err = fmt.Errorf("%w: %w", refuse("%s cannot be read", u.name), err)
	}
	return n, err
}

func (c *Collector) store(name string, content io.Reader) (size unit.Bytes, err error) {
	clean, err := Clean(name)
	if err != nil || clean == "" {
		return 0, err
	}
	id, err := c.cache.Put(func(w io.Writer) error {
		n, err := io.Copy(w, io.LimitReader(unreadable{content, clean}, int64(MaxFile)+1))
		size = unit.Bytes(n)
		return err
	})
	if old, twice := c.files[clean]; err == nil && twice && old != id {
		return 0, refuse("there are two different files named %s", clean)
	}
	c.files[clean], c.sizes[id] = id, size
	return size, err
}

// link records a symbolic link, or with fromRoot a hard one.
func (c *Collector) link(name, target string, fromRoot bool) error {
	clean, err := Clean(name)
	if err != nil || clean == "" {
		return err
	}
	resolved := strings.ReplaceAll(textenc.Decode([]byte(target)), `\`, "/")
	if !fromRoot && !path.IsAbs(resolved) {
		resolved = path.Join(path.Dir(clean), resolved)
	}
	if c.links[clean], err = Clean(resolved); err != nil || c.links[clean] == "" && path.Clean(resolved) == "." {
		return refuse("the link %s leaves the package: it points to %.200s", clean, target)
	}
	return nil
}

// Tree returns the files, each link replaced by what it points to.
func (c *Collector) Tree() (blob.Tree, error) {
	var linked unit.Bytes
	// A link is resolved once nothing at or beneath its target is still a link.
	for hop := 0; len(c.links) > 0; hop++ {
		names, pending := slices.Sorted(maps.Keys(c.files)), slices.Sorted(maps.Keys(c.links))
		for _, name := range pending {
			target := c.links[name]
			if _, isLink := c.links[target]; hop < maxLinkHops && (isLink || len(beneath(pending, target)) > 0) {
				continue
			}
			found := beneath(names, target)
			if _, isFile := c.files[target]; isFile {
				found = []string{target}
			}
			switch {
			case hop == maxLinkHops:
				return nil, refuse("the link %s leads to no file in the package, or round in a circle", name)
			case len(found) == 0:
				continue // its path may pass through another link
			}
			if err := c.count(len(found)-1, 0, name); err != nil {
				return nil, err
			}
			for _, file := range found {
				c.files[name+strings.TrimPrefix(file, target)] = c.files[file]
				linked += c.sizes[c.files[file]]
			}
			if linked > maxLinked {
				return nil, refuse("the links expand to more than the limit of %v", maxLinked)
			}
			delete(c.links, name)
		}
	}
	names := slices.Sorted(maps.Keys(c.files))
	for _, name := range names {
		if len(name) > maxPath || len(beneath(names, name)) > 0 {
			return nil, refuse("%.200s is both a file and a folder, or has too long a path", name)
		}
	}
	if len(names) == 0 {
		return nil, refuse("there are no files")
	}
	return c.files, nil
}

// beneath lists the sorted names that are inside a folder.
func beneath(sorted []string, dir string) []string {
	from, _ := slices.BinarySearch(sorted, dir+"/")
	to, _ := slices.BinarySearch(sorted, dir+"0") // the character after the slash
	return sorted[from:to]
}
