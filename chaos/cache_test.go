package chaos

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/testenv"
)

func (r *run) spoilCache(t *testing.T) {
	w := r.workers[0]
	r.corruptCache(t, w)
	r.fillCache(t, w)
}

func cachedFiles(t *testing.T, w *node) []string {
	return testenv.Must(filepath.Glob(w.cache + "/data/[0-9a-f][0-9a-f][0-9a-f]*"))(t)
}

// emptyCache makes a worker's next job fetch its tests.
func emptyCache(t *testing.T, w *node) {
	for _, path := range cachedFiles(t, w) {
		testenv.Check(t, os.RemoveAll(path))
	}
}

// corruptCache turns every test into nines of the same length, in place, while a right program is
// running on one that the worker has already checked and opened.
func (r *run) corruptCache(t *testing.T, w *node) {
	held := r.catch(t, w, slow.source)
	files := cachedFiles(t, w)
	for _, path := range files {
		testenv.Check(t, os.WriteFile(path, bytes.Repeat([]byte("9"), int(testenv.Must(os.Stat(path))(t).Size())), 0))
	}
	w.signal(t, syscall.SIGCONT)
	r.awaitVerdict(t, held.Submission)
	testenv.Eventually(t, "the worker to fetch a damaged file again", func() bool {
		for _, path := range files {
			if content, err := os.ReadFile(path); err == nil && string(blob.Sum(content)) == filepath.Base(path) {
				return true
			}
		}
		return false
	})
	r.count("caches corrupted")
}

// fillCache takes all of the cache's disk with a file that is not the worker's to remove.
func (r *run) fillCache(t *testing.T, w *node) {
	noRoom := w.prints(syscall.ENOSPC.Error())
	filler := testenv.Must(os.Create(w.cache + "/filler"))(t)
	defer filler.Close()
	plenty := make([]byte, diskSize+1)
	// Again and again, since a file that the worker has open gives its room back only later.
	testenv.Eventually(t, "the worker to run out of room", func() bool {
		emptyCache(t, w)
		if _, err := filler.Write(plenty); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("filling the disk: got %v", err)
		}
		return noRoom()
	})
	testenv.Check(t, filler.Truncate(0))
	r.count("caches filled")
	testenv.Eventually(t, "the worker to cache a test again", func() bool { return len(cachedFiles(t, w)) > 0 })
}
