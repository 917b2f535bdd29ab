package blob

import (
	"errors"
	"io"
	"os"
	"syscall"
	"testing"

	"quarry/internal/base/unit"
)

func TestALesserCacheMakesRoomOnAFullDisk(t *testing.T) {
	dir := t.TempDir()
	lesser, err := Open(dir, unit.MiB)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"a", "b", "c", "d"} {
		if _, err := lesser.PutText(text); err != nil {
			t.Fatal(err)
		}
	}
	cache, err := Open(t.TempDir(), unit.MiB)
	if err != nil {
		t.Fatal(err)
	}
	cache.Lesser = []*Cache{lesser}
	if _, err := cache.Put(func(io.Writer) error { return syscall.ENOSPC }); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want the disk's error", err)
	}
	if left, err := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("the lesser cache has %d of its 4 files (%v), want 2", len(left), err)
	}
}
