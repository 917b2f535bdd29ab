package store_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"quarry/internal/store"
)

func TestAConnectionThatClosedUnderACallIsAnOutage(t *testing.T) {
	for cause, want := range map[error]bool{
		pgconn.ErrConnClosed:           true,
		io.ErrUnexpectedEOF:            true,
		&pgconn.PgError{Code: "23505"}: false,
		errors.New("no such test"):     false,
	} {
		if got := store.Unavailable(fmt.Errorf("finish the job: %w", cause)); got != want {
			t.Errorf("%v: got %t, want %t", cause, got, want)
		}
	}
}
