package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/unit"
)

func open(t *testing.T, limit unit.Bytes, fetch Fetcher) *Cache {
	t.Helper()
	c, err := Open(t.TempDir(), limit)
	if err != nil {
		t.Fatal(err)
	}
	c.Fetch = fetch
	return c
}

func put(t *testing.T, c *Cache, content string) ID {
	t.Helper()
	id, err := c.Put(func(w io.Writer) error { _, err := io.WriteString(w, content); return err })
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func read(t *testing.T, c *Cache, id ID) (string, error) {
	t.Helper()
	content, err := fs.ReadFile(c.FS(t.Context(), Tree{"a/b": id}), "a/b")
	return string(content), err
}

func TestDamagedFileIsFetchedAgain(t *testing.T) {
	remote, fetches := "42\n", 0
	c := open(t, unit.MiB, func(_ context.Context, _ ID, w io.Writer) error {
		fetches++
		_, err := io.WriteString(w, remote)
		return err
	})
	id := Sum([]byte(remote))
	damage := func() {
		time.Sleep(20 * time.Millisecond) // change times tick with the kernel's clock
		path := filepath.Join(c.dir, string(id))
		if err := errors.Join(os.Chmod(path, 0o644), os.WriteFile(path, []byte("43\n"), 0)); err != nil {
			t.Fatal(err)
		}
	}
	for i, wantFetches := range []int{1, 1, 2} {
		if i == 2 {
			damage()
		}
		if got, err := read(t, c, id); got != "42\n" || err != nil || fetches != wantFetches {
			t.Fatalf("read %d: got %q, %v after %d fetches; want 42 after %d", i, got, err, fetches, wantFetches)
		}
	}
	damage()
	remote = "44\n"
	if got, err := read(t, c, id); err == nil {
		t.Errorf("got %q from a source that sent other content, want an error", got)
	}
}

func TestCacheStaysWithinItsLimit(t *testing.T) {
	c := open(t, unit.MiB, nil)
	for i := range 100 {
		id := put(t, c, fmt.Sprint(i, strings.Repeat(".", i*997)))
		if _, err := read(t, c, id); err != nil {
			t.Fatalf("the newest file is gone: %v", err)
		}
		var total unit.Bytes
		entries, _ := os.ReadDir(c.dir)
		for _, entry := range entries {
			info, _ := entry.Info()
			total += unit.Bytes(info.Size())
		}
		if total > unit.MiB {
			t.Fatalf("after %d files the cache holds %s", i+1, total)
		}
	}
}

func TestAFullDiskMakesTheCacheGiveUpHalf(t *testing.T) {
	c := open(t, unit.GiB, nil)
	for i := range 10 {
		put(t, c, fmt.Sprint(i))
	}
	_, err := c.Put(func(io.Writer) error { return os.WriteFile("/dev/full", []byte("x"), 0) })
	if left, _ := os.ReadDir(c.dir); err == nil || len(left) != 5 {
		t.Errorf("got the error %v, and %d of 10 files are left", err, len(left))
	}
}

func TestDeriveProducesOncePerKeyWhileTheResultLasts(t *testing.T) {
	c := open(t, unit.MiB, nil)
	calls := 0
	derive := func(key string, wantCalls int) ID {
		id, err := c.Derive(key, func() (ID, error) { calls++; return put(t, c, key), nil })
		if err != nil || id != Sum([]byte(key)) || calls != wantCalls {
			t.Fatalf("%s: got %s, %v after %d calls; want %d calls", key, id, err, calls, wantCalls)
		}
		return id
	}
	id := derive("a", 1)
	derive("a", 1)
	derive("b", 2)
	os.Remove(filepath.Join(c.dir, string(id)))
	derive("a", 3)
}
