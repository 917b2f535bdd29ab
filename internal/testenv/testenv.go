// Package testenv gives tests and benchmarks the real parts: the sandbox, the compilers, Postgres,
// Redis and Quarry's own binaries. Where one is missing, the test fails.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Must is for steps that a test only prepares with, as in Must(os.Open(name))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// File writes a temporary file and returns its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Check(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}
