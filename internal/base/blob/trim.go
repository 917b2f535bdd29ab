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
	partialPrefix = "partial-"
	blockSize     = 4 * unit.KiB
)

// makeRoom removes the files read longest ago until one of the given size fits. It leaves an eighth
// of the limit free, so that the folder is listed only once per eighth added.
func (c *Cache) makeRoom(size unit.Bytes) {
	c.mu.Lock()
	defer c.mu.Unlock()
	slack := c.limit / 8
	if c.untrimmed += size + blockSize; c.untrimmed <= slack {
		return
	}
	c.untrimmed = 0
	c.trim(func(unit.Bytes) unit.Bytes { return c.limit - slack - size - blockSize })
}

// halve is for a disk that has less room than the limit.
func (c *Cache) halve() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.trim(func(held unit.Bytes) unit.Bytes { return held / 2 })
}

// trim keeps the files read last, as far as they fit the room that is given for what the cache holds.
func (c *Cache) trim(room func(held unit.Bytes) unit.Bytes) {
	var held unit.Bytes
	type file struct {
		name string
		size unit.Bytes
		used time.Time
	}
	var files []file
	entries, _ := os.ReadDir(c.dir) // if it cannot be listed, storing in it fails and says why
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			continue
		}
		if !strings.HasPrefix(entry.Name(), partialPrefix) {
			used, _ := fileTimes(info)
			files = append(files, file{entry.Name(), unit.Bytes(info.Size()) + blockSize, used})
			held += unit.Bytes(info.Size()) + blockSize
		} else if time.Since(info.ModTime()) > time.Hour { // its writer died
			os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b file) int { return b.used.Compare(a.used) })
	left := room(held)
	for _, f := range files {
		if left -= f.size; left < 0 {
			os.Remove(filepath.Join(c.dir, f.name))
			delete(c.verified, ID(f.name))
		}
	}
}
