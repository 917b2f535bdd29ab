package local

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// HasDatabase reports whether a data folder has ever been started. It changes nothing.
func HasDatabase(dir string) (bool, error) {
	_, err := os.Stat(filepath.Join(dir, postgresDir))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("cannot use the data folder: %w\nFix: name the folder of `quarry up` with --data, and run this as the same user", err)
	}
	return true, nil
}

// WithDatabase calls use with the site's URL of a data folder's database. If no Quarry is running
// there, Postgres is started for the call.
func WithDatabase(ctx context.Context, dir string, use func(url string) error) error {
	if found, err := HasDatabase(dir); err != nil {
		return err
	} else if !found {
		return fmt.Errorf("%s holds no Quarry database\nFix: name the folder of `quarry up` with --data, or set DATABASE_URL", dir)
	}
	f, err := Claim(dir)
	if errors.Is(err, ErrInUse) {
		text, _ := os.ReadFile(filepath.Join(dir, siteEnv)) // it is missing during a first start
		for line := range strings.Lines(string(text)) {
			if url, ok := strings.CutPrefix(strings.TrimSpace(line), "DATABASE_URL="); ok {
				return use(url)
			}
		}
		return fmt.Errorf("the Quarry on %s has not written %s yet\nFix: try again once it has started", dir, siteEnv)
	} else if err != nil {
		return err
	}
	defer f.Release()
	return f.withPostgres(ctx, use)
}

// withPostgres leaves the env files alone, as they may name a shared address.
func (f *Folder) withPostgres(ctx context.Context, use func(url string) error) error {
	sockets, err := f.makeSocketDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(sockets)
	at := endpoint{socket: sockets + "/postgres"}
	server, err := f.startPostgres(ctx, at)
	defer server.Stop()
	if err != nil {
		return err
	}
	return use(at.postgresURL(siteRole, f.secrets.Site, database))
}

// Replace has fill load a new, empty cluster, which then takes the old one's place in one step. The
// old one is never started, so it may be damaged or of another version of Postgres. The passwords
// stay the same. If the host's usual Postgres is older than major and it has that too, that one is used.
func (f *Folder) Replace(ctx context.Context, major int, fill func(url string) error) error {
	staging := &Folder{Dir: f.path("restoring"), secrets: f.secrets, leastMajor: major}
	if err := errors.Join(os.RemoveAll(staging.Dir), os.Mkdir(staging.Dir, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(staging.Dir)
	if err := staging.withPostgres(ctx, fill); err != nil {
		return err
	}
	from, to := staging.path(postgresDir), f.path(postgresDir)
	var err error
	if _, statErr := os.Lstat(to); statErr == nil {
		err = unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE)
	} else {
		err = os.Rename(from, to)
	}
	if err != nil {
		return fmt.Errorf("put the new database in place of %s: %w\nFix: restore into an empty folder", to, err)
	}
	dir, err := os.Open(f.Dir)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
