package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/local"
	"quarry/internal/store"
)

// database is an open one, with what Postgres's programs need to reach it.
type database struct {
	*store.Store
	store.Survey
	address, password string
}

func connect(ctx context.Context, databaseURL string) (db *database, err error) {
	db = &database{}
	if db.address, db.password, err = splitPassword(databaseURL); err != nil {
		return nil, err
	}
	if db.Store, err = store.OpenAsOwner(ctx, databaseURL); err != nil {
		return nil, err
	}
	if db.Survey, err = db.Store.Survey(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// libpqSettings are the parameters of a URL that are passed on. libpq refuses the driver's own, such
// as pool_max_conns.
var libpqSettings = []string{
	"host", "port", "user", "dbname", "passfile", "service", "options", "connect_timeout", "target_session_attrs",
	"sslmode", "sslcert", "sslkey", "sslrootcert", "sslsni", "sslnegotiation", "channel_binding", "krbsrvname",
}

// splitPassword returns a URL that may be shown on a command line.
func splitPassword(databaseURL string) (address, password string, err error) {
	u, err := url.Parse(databaseURL)
	if err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" {
		// The parser's own message may quote the password.
		return "", "", errors.New("DATABASE_URL is not a URL\nFix: write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	query := u.Query()
	password, _ = u.User.Password()
	password = cmp.Or(query.Get("password"), password)
	if u.User != nil {
		u.User = url.User(u.User.Username())
	}
	maps.DeleteFunc(query, func(name string, _ []string) bool { return !slices.Contains(libpqSettings, name) })
	u.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20") // to libpq a plus is a plus
	return u.String(), password, nil
}

// tool prefers the given major version's program, since a newer one may write SQL that the server
// does not know. With 0 it takes the newest.
func tool(ctx context.Context, major int, name string, args ...string) *exec.Cmd {
	for _, version := range []string{strconv.Itoa(major), "[1-9][0-9]"} {
		debian, _ := filepath.Glob("/usr/lib/postgresql/" + version + "/bin/" + name)
		redHat, _ := filepath.Glob("/usr/pgsql-" + version + "/bin/" + name)
		if found := slices.Concat(debian, redHat); len(found) > 0 {
			return exec.CommandContext(ctx, slices.Max(found), args...)
		}
	}
	if bin, err := local.FindPostgres(""); err == nil {
		name = filepath.Join(bin, name)
	}
	return exec.CommandContext(ctx, name, args...)
}

// command is a program that connects to the database.
func (db *database) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := tool(ctx, db.Major, name, append(args, "--no-password", "--dbname", db.address)...)
	if db.password != "" {
		cmd.Env = append(os.Environ(), "PGPASSWORD="+db.password)
	}
	return cmd
}

// complaintError is what a program said as it failed.
type complaintError string

func (c complaintError) Error() string { return string(c) }

func run(cmd *exec.Cmd) error {
	var said strings.Builder
	cmd.Stderr = &said
	err, name := cmd.Run(), filepath.Base(cmd.Path)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("%s is not installed\nFix: sudo apt-get install postgresql-client", name)
	case strings.Contains(said.String(), "server version mismatch"):
		return fmt.Errorf("%s\nFix: install the postgresql-client package of the server's version", strings.TrimSpace(said.String()))
	case said.Len() > 0:
		return complaintError(strings.TrimSpace(said.String()))
	}
	return fmt.Errorf("%s: %w", name, err)
}
