package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"quarry/internal/ops/local"
	"quarry/internal/store"
)

// ToFolder restores into a data folder, which is made if need be. Only with force does it replace
// a database. If it fails, the folder's database is as it was.
func (a *Archive) ToFolder(ctx context.Context, dir string, force bool) error {
	folder, err := local.Claim(dir)
	if errors.Is(err, local.ErrInUse) {
		return fmt.Errorf("a Quarry is running on %s\nFix: stop it, or restore into another folder", dir)
	}
	if err != nil {
		return err
	}
	defer folder.Release()
	found, err := local.HasDatabase(dir)
	if err != nil {
		return err
	}
	if found && !force {
		return fmt.Errorf("%s already holds a database\n"+
			"Fix: restore into another folder, or give --force to replace all its data", dir)
	}
	return folder.Replace(ctx, a.origin.server, func(url string) error { return a.ToDatabase(ctx, url, false) })
}

// ToDatabase restores in one transaction, and then migrates. Only with force does it replace a
// site, and it never replaces what is not one.
func (a *Archive) ToDatabase(ctx context.Context, url string, force bool) error {
	db, err := connect(ctx, url)
	if err != nil {
		return err
	}
	defer db.Close()
	switch {
	case db.Tables > 0 && !db.IsQuarry:
		return fmt.Errorf("the database %s holds tables that are not Quarry's\n"+
			"Fix: restore into an empty database", db.Name)
	case db.Tables > 0 && !force:
		return fmt.Errorf("the database %s already holds a site\n"+
			"Fix: restore into an empty database, or give --force to replace all its data", db.Name)
	}
	if err := db.awaitNoOtherClients(ctx); err != nil {
		return err
	}
	if err := a.load(ctx, db); err != nil {
		return err
	}
	if err := db.bringUpToDate(ctx); err != nil {
		return fmt.Errorf("%s was loaded, but not brought up to this release: %w", a.file.Name(), err)
	}
	return nil
}

func (db *database) bringUpToDate(ctx context.Context) error {
	if err := db.Migrate(ctx); err != nil {
		return err
	}
	return db.Resume(ctx)
}

// awaitNoOtherClients refuses while a site or a worker is connected: what they remember would be about
// other rows with the same IDs. The connections of one that has just stopped take a moment to go.
func (db *database) awaitNoOtherClients(ctx context.Context) error {
	const maxTries = 20
	for tries := 0; db.Others > 0; tries++ {
		if tries == maxTries {
			return fmt.Errorf("the database %s is in use (connections: %d)\n"+
				"Fix: stop every quarry-web and quarry-worker first", db.Name, db.Others)
		}
		time.Sleep(50 * time.Millisecond)
		survey, err := db.Store.Survey(ctx)
		if err != nil {
			return err
		}
		db.Survey = survey
	}
	return nil
}

// load sends COMMIT itself, once pg_restore has succeeded. psql's --single-transaction would commit
// whatever it had been given when its input ended, and pg_restore's own --clean would leave the
// tables that the archive lacks.
func (a *Archive) load(ctx context.Context, db *database) error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	fed := make(chan error, 1)
	go func() {
		defer w.Close()
		fed <- a.writeTransaction(ctx, w, db.Major)
	}()
	// The reader's own psql knows the backslash commands that it writes.
	program := filepath.Join(filepath.Dir(a.reader.Path), "psql")
	psql := db.command(ctx, program, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1")
	psql.Stdin = r
	psqlErr := run(psql)
	r.Close()
	feedErr := <-fed
	if psqlErr == nil && feedErr == nil {
		return nil
	}
	if feedErr == nil && mayHaveCommitted(psql) {
		return fmt.Errorf("the restore was cut off near its end, and has loaded all of %s or none: %w\n"+
			"Fix: run it again with --force", a.file.Name(), psqlErr)
	}
	// An interruption makes psql fail, and psql's failure breaks the feed, so the earliest is the cause.
	cause := ctx.Err()
	if cause == nil {
		cause = cmp.Or(psqlErr, feedErr)
	}
	return fmt.Errorf("%s was not restored, and nothing has changed: %w%s",
		a.file.Name(), cause, a.versionAdvice(db.Major))
}

// mayHaveCommitted reports whether a psql that failed had started, and did not stop at a bad statement.
func mayHaveCommitted(psql *exec.Cmd) bool {
	const statementFailed = 3 // psql's exit status
	return psql.ProcessState != nil && psql.ProcessState.ExitCode() != statementFailed
}

func (a *Archive) writeTransaction(ctx context.Context, w io.Writer, serverMajor int) error {
	if _, err := io.WriteString(w, "BEGIN; SET client_min_messages = error;"+store.DropEverything+"\n"); err != nil {
		return err
	}
	script, printer := io.Pipe()
	var printing sync.WaitGroup
	printing.Go(func() {
		err := a.print(ctx, printer, "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces")
		printer.CloseWithError(err)
	})
	err := copyScript(w, script, serverMajor)
	script.Close()
	printing.Wait()
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, "COMMIT;\n")
	return err
}

// versionAdvice continues the message of a failed load, if versions may be its cause.
func (a *Archive) versionAdvice(serverMajor int) string {
	newest := max(a.origin.server, a.origin.dumper)
	if newest <= serverMajor {
		return ""
	}
	return fmt.Sprintf("\nIt is from Postgres %d, and the server is %d, which may not know all of its SQL.\n"+
		"Fix: restore it to a server of Postgres %[1]d or later. For a data folder: %[3]s",
		newest, serverMajor, local.HowToInstall("postgresql", newest))
}
