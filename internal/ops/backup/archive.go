package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/ops/local"
	"quarry/internal/store"
)

// Archive is a backup that has been read to its end and found fit to restore.
type Archive struct {
	file   *os.File
	origin origin
	reader local.Program // the pg_restore for it
}

// migrationRow is a row of goose_db_version as pg_restore prints it.
var migrationRow = regexp.MustCompile(`(?m)^\d+\t(\d+)\tt\t`)

// Open checks a backup, without touching any database. Close it when done.
func Open(ctx context.Context, path string) (*Archive, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file\nFix: name a file that `quarry backup` wrote", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w\nFix: name a file that `quarry backup` wrote", err)
	}
	a := &Archive{file: file, origin: readOrigin(file)}
	if err := a.check(ctx); err != nil {
		a.Close()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return a, nil
}

// Close releases the file.
func (a *Archive) Close() { a.file.Close() }

func (a *Archive) check(ctx context.Context) error {
	name := a.file.Name()
	foreign := fmt.Errorf("%s is not a Quarry backup\nFix: name a file that `quarry backup` wrote", name)
	start := make([]byte, len(magic))
	if n, err := a.file.ReadAt(start, 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	} else if n == 0 || !strings.HasPrefix(magic, string(start[:n])) {
		return foreign
	}
	var definition, migrations strings.Builder
	var err error
	if a.reader, err = findReader(a.origin.dumper); err != nil {
		return err
	}
	err = a.print(ctx, io.Discard)
	if err == nil {
		err = errors.Join(a.print(ctx, &definition, "--schema-only", "--table=problem_versions"),
			a.print(ctx, &migrations, "--data-only", "--table=goose_db_version"))
	}
	if said, ok := errors.AsType[complaintError](err); ok && strings.Contains(said.Error(), "unsupported version") {
		return a.tooNewError(err)
	} else if ok {
		return fmt.Errorf("%s is truncated or damaged (%w)\nFix: copy it again, or use another backup", name, err)
	} else if err != nil {
		return err
	}
	schema := 0
	for _, row := range migrationRow.FindAllStringSubmatch(migrations.String(), -1) {
		version, _ := strconv.Atoi(row[1]) // on overflow it is the greatest
		schema = max(schema, version)
	}
	switch {
	case schema == 0 || !strings.Contains(definition.String(), "CREATE TABLE"):
		return foreign
	case schema > store.Schema():
		return fmt.Errorf("%s has schema %d, from a newer Quarry than this one (schema %d)\nFix: restore it with that release or a later one", name, schema, store.Schema())
	}
	return nil
}

func (a *Archive) tooNewError(cause error) error {
	if a.origin.dumper <= a.reader.Major {
		return fmt.Errorf("%s is from a newer Postgres than this host's, or is damaged (%w)\n"+
			"Fix: install the version of Postgres that wrote it", a.file.Name(), cause)
	}
	return fmt.Errorf("%s was written by pg_dump %d, and this host's newest pg_restore, of Postgres %d, "+
		"cannot read it\nFix: %s",
		a.file.Name(), a.origin.dumper, a.reader.Major, local.HowToInstall("postgresql-client", a.origin.dumper))
}

// print writes the archive as SQL.
func (a *Archive) print(ctx context.Context, to io.Writer, args ...string) error {
	if _, err := a.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, a.reader.Path, append(args, "--format=custom", "--file=-")...)
	cmd.Stdin, cmd.Stdout = a.file, to
	return run(cmd)
}
