package store

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Errors that callers branch on.
var (
	ErrNotFound = errors.New("not found")
	ErrExists   = errors.New("already exists")
	// ErrChanged means that someone else changed a thing after the caller read it.
	ErrChanged = errors.New("it has changed")
)

// Postgres's codes for the errors that we tell apart.
const (
	uniqueViolation  = "23505"
	brokenReference  = "23503"
	undefinedTable   = "42P01"
	permissionDenied = "42501"
	diskFull         = "53100"
)

// passingClasses begin the codes of errors that may not happen again: those of the connection, the state
// of a transaction, a rollback, resources, and an operator's intervention.
var passingClasses = []string{"08", "25", "40", "53", "57"}

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

func translate(err error) error {
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return ErrNotFound
	case hasCode(err, uniqueViolation):
		return ErrExists
	default:
		return err
	}
}

// Vanished reports whether a change failed since something that it refers to has just been deleted.
func Vanished(err error) bool { return hasCode(err, brokenReference) }

// DiskIsFull reports whether Postgres failed for want of room. Such an error is Unavailable too.
func DiskIsFull(err error) bool { return hasCode(err, diskFull) }

// Unavailable reports whether an error came from not reaching Postgres, or from a passing state of
// it, so that the same call may succeed later.
func Unavailable(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return slices.Contains(passingClasses, pgErr.Code[:2])
	}
	_, isNetwork := errors.AsType[net.Error](err)
	_, isConnecting := errors.AsType[*pgconn.ConnectError](err)
	wasCutOff := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, pgconn.ErrConnClosed)
	return isNetwork || isConnecting || wasCutOff || pgconn.SafeToRetry(err)
}
