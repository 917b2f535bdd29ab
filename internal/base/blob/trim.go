package blob

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/unit"
)

const (
	// fileOverhead is charged for each file, since a disk gives out whole blocks.
	fileOverhead = 4 * unit.KiB
	// abandonedAfter is how long a partial file may go unwritten before its writer is taken to have died.
	abandonedAfter = time.Hour
)

// makeRoom removes the files read longest ago until one of the given size fits. It leaves an eighth
// of the limit free, so that the folder is listed only once per eighth added.
func (c *Cache) makeRoom(size unit.Bytes) {
	c.trimming.Lock()
	defer c.trimming.Unlock()
	needed := size + fileOverhead
	slack := c.limit / 8
	c.addedSinceTrim += needed
	if c.addedSinceTrim <= slack {
		return
	}
	c.addedSinceTrim = 0
	c.keepRecent(c.sweep(), c.limit-slack-needed)
}

// halve is for a disk that has less room than the limit.
func (c *Cache) halve() {
	c.trimming.Lock()
	defer c.trimming.Unlock()
	files := c.sweep()
	var held unit.Bytes
	for _, file := range files {
		held += file.size
	}
	c.keepRecent(files, held/2)
}

type cachedFile struct {
	name     string
	size     unit.Bytes
	lastRead time.Time
}

// sweep removes abandoned partial files, and returns the whole ones.
func (c *Cache) sweep() []cachedFile {
	var files []cachedFile
	entries, _ := os.ReadDir(c.dir) // If it cannot be listed, storing in it fails and says why.
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			continue // Another process has removed it.
		}
		if strings.HasPrefix(entry.Name(), partialPrefix) {
			if time.Since(info.ModTime()) > abandonedAfter {
				os.Remove(filepath.Join(c.dir, entry.Name()))
			}
			continue
		}
		lastRead, _ := fileTimes(info)
		files = append(files, cachedFile{
			name:     entry.Name(),
			size:     unit.Bytes(info.Size()) + fileOverhead,
			lastRead: lastRead,
		})
	}
	return files
}

// keepRecent keeps the files read last, as far as they fit the room, and removes the others.
func (c *Cache) keepRecent(files []cachedFile, room unit.Bytes) {
	slices.SortFunc(files, func(a, b cachedFile) int { return b.lastRead.Compare(a.lastRead) })
	for _, file := range files {
		room -= file.size
		if room < 0 {
			os.Remove(filepath.Join(c.dir, file.name))
			c.verified.Remove(ID(file.name))
		}
	}
}
