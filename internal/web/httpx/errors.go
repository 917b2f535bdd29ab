// Package httpx holds what the API and the pages do alike.
package httpx

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"syscall"

	"quarry/internal/base/unit"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

var statuses = map[refusal.Kind]int{
	refusal.KindMalformed:       http.StatusBadRequest,
	refusal.KindInvalid:         http.StatusUnprocessableEntity,
	refusal.KindUnauthenticated: http.StatusUnauthorized,
	refusal.KindForbidden:       http.StatusForbidden,
	refusal.KindNotFound:        http.StatusNotFound,
	refusal.KindWrongMethod:     http.StatusMethodNotAllowed,
	refusal.KindConflict:        http.StatusConflict,
	refusal.KindTooLarge:        http.StatusRequestEntityTooLarge,
	refusal.KindTooMany:         http.StatusTooManyRequests,
	refusal.KindUnavailable:     http.StatusServiceUnavailable,
	refusal.KindInternal:        http.StatusInternalServerError,
}

// defaultRetryAfter is in seconds.
const defaultRetryAfter = 5

// Explain turns any error into one that may be shown. A failure of ours keeps its cause to itself.
func Explain(err error) *refusal.Error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	}
	if namesake, ok := errors.AsType[store.NamedAsTeamError](err); ok {
		return refusal.Conflict("username_is_team_name", "User", refusal.Quote(namesake.Username))
	}
	switch {
	case store.Vanished(err):
		return refusal.Conflict("vanished")
	case store.DiskIsFull(err):
		return refusal.Unavailable("database_disk_full")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return refusal.Unavailable("site_disk_full")
	case errors.Is(err, syscall.EMFILE):
		return refusal.Unavailable("site_out_of_files")
	case store.Unavailable(err):
		return refusal.Unavailable("unavailable")
	default:
		return refusal.New(refusal.KindInternal, "internal")
	}
}

// Refuse chooses the status and the message for an error, sets the headers that go with them, and
// logs the error if it is ours.
func Refuse(w http.ResponseWriter, r *http.Request, err error) (status int, _ *refusal.Error) {
	refused := Explain(err)
	status = statuses[refused.Kind]
	if refused.Kind == refusal.KindTooMany || refused.Kind == refusal.KindUnavailable {
		w.Header().Set("Retry-After", strconv.Itoa(cmp.Or(refused.RetryAfter, defaultRetryAfter)))
	}
	if status >= http.StatusInternalServerError && !errors.Is(err, context.Canceled) {
		slog.ErrorContext(r.Context(), "a request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	return status, refused
}

// BodyError explains a failure to read a body. The message named by code takes the cause.
func BodyError(err error, code string) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return requestTooLarge(unit.Bytes(tooLarge.Limit))
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	}
	return refusal.Malformed(code, "Cause", err.Error())
}

func requestTooLarge(limit unit.Bytes) error {
	return refusal.TooLarge("request_too_large", "Limit", limit)
}
