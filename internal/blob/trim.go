package blob

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quarry/internal/unit"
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
		} else if time.Since(info.ModTime()) > time.Hour { // its writer died
			os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b file) int { return b.used.Compare(a.used) })
	total := size + blockSize
	for _, f := range files {
		if total += f.size; total > c.limit-slack {
			os.Remove(filepath.Join(c.dir, f.name))
			delete(c.verified, ID(f.name))
		}
	}
}
