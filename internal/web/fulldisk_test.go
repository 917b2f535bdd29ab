package web_test

import (
	"errors"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/ops/local"
	"quarry/internal/site"
	"quarry/internal/testenv"
)

func TestAFullDatabaseDiskIsNamedUntilThereIsRoomAgain(t *testing.T) {
	disk := t.TempDir()
	testenv.Check(t, syscall.Mount("quarry", disk, "tmpfs", 0, "size=128m"))
	t.Cleanup(func() { testenv.Check(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	folder := testenv.Must(local.Claim(disk + "/data"))(t)
	t.Cleanup(folder.Release)
	services := testenv.Must(folder.Start(t.Context(), nil))(t)
	t.Cleanup(services.Stop)
	backend := testenv.Must(site.Open(t.Context(), site.Config{Services: services.Site}))(t)
	t.Cleanup(backend.Close)
	stranger, stop := testenv.Serve(backend)
	t.Cleanup(stop)
	readiness := func() string { return string(testenv.Must(stranger.Page("/readyz"))(t).Body) }
	// The table of accounts is empty, so the first needs a new block.
	register := func() testenv.Reply {
		return testenv.Must(stranger.Do(http.MethodPost, "/users", []byte(`{"username": "ann", "password": "long enough"}`)))(t)
	}
	const cause = "disk is full"
	withRoom := readiness()

	filler := testenv.Must(os.Create(disk + "/filler"))(t)
	defer filler.Close()
	testenv.Eventually(t, "/readyz to name the disk", func() bool {
		if _, err := filler.Write(make([]byte, 128<<20)); !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("filling the disk: got %v", err)
		}
		return strings.Contains(readiness(), cause)
	})
	if got := register(); got.Status != http.StatusServiceUnavailable || !strings.Contains(string(got.Body), cause) {
		t.Errorf("with a full disk: got %d: %s", got.Status, got.Body)
	}

	testenv.Check(t, filler.Truncate(0))
	testenv.Eventually(t, "/readyz to recover", func() bool { return readiness() == withRoom })
	if got := register(); got.Status != http.StatusCreated {
		t.Errorf("with room again: got %d: %s", got.Status, got.Body)
	}
}
