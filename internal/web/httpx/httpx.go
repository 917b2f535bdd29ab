// Package httpx holds what the API and the pages do alike.
package httpx

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
)

var statuses = map[app.Kind]int{
	app.Malformed:       http.StatusBadRequest,
	app.Invalid:         http.StatusUnprocessableEntity,
	app.Unauthenticated: http.StatusUnauthorized,
	app.Forbidden:       http.StatusForbidden,
	app.NotFound:        http.StatusNotFound,
	app.WrongMethod:     http.StatusMethodNotAllowed,
	app.Conflict:        http.StatusConflict,
	app.TooLarge:        http.StatusRequestEntityTooLarge,
	app.TooMany:         http.StatusTooManyRequests,
	app.Unavailable:     http.StatusServiceUnavailable,
	app.Internal:        http.StatusInternalServerError,
}

// Refusal chooses the status and the message for an error, sets the headers that go with them, and
// logs the error if it is ours.
func Refusal(w http.ResponseWriter, r *http.Request, err error) (int, *app.Error) {
	refusal := app.Explain(err)
	status := statuses[refusal.Kind]
	if refusal.Kind == app.TooMany || refusal.Kind == app.Unavailable {
		w.Header().Set("Retry-After", strconv.Itoa(cmp.Or(refusal.RetryAfter, 5)))
	}
	if status >= http.StatusInternalServerError && !errors.Is(err, context.Canceled) {
		slog.ErrorContext(r.Context(), "a request failed", "method", r.Method, "path", r.URL.Path, "error", err)
	}
	return status, refusal
}

// BodyError explains a failure to read a body. The message named by code takes the cause.
func BodyError(err error, code string) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return app.Refuse(app.TooLarge, "request_too_large", "Limit", unit.Bytes(tooLarge.Limit))
	}
	return app.Refuse(app.Malformed, code, "Cause", err.Error())
}

// ParseForm reads a form of either encoding, in memory, within the limit that the body already has.
func ParseForm(r *http.Request) error {
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(int64(app.MaxRequest))
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return BodyError(err, "bad_form")
	}
	return nil
}

// FormDraft reads a submission from a parsed form, in which source is a file or else text.
func FormDraft(r *http.Request) (app.Draft, error) {
	draft := app.Draft{
		Problem: r.PostFormValue("problem"), Contest: r.PostFormValue("contest"),
		Submission: judge.Submission{Language: r.PostFormValue("language"), Source: []byte(FormSource(r))},
	}
	if file, err := FormFile(r, "source"); file != nil || err != nil {
		draft.Source = file
		return draft, err
	}
	return draft, nil
}

// FormSource is the text of a parsed form's source. A file field of that name adds an empty value if no file is chosen.
func FormSource(r *http.Request) string { return strings.Join(r.PostForm["source"], "") }

// Choice is nil for anything but "true" and "false".
func Choice(text string) *bool { return map[string]*bool{"true": new(true), "false": new(false)}[text] }

// FormFile returns nil if a parsed form has no such file.
func FormFile(r *http.Request, name string) ([]byte, error) {
	if r.MultipartForm == nil || len(r.MultipartForm.File[name]) == 0 {
		return nil, nil
	}
	file, _, err := r.FormFile(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Import reads a parsed form of people. A page that has shown a preview sends the file back as base64, in kept.
func Import(c *gin.Context, a *app.App, caller app.Caller) ([]app.ImportRow, app.ImportRequest, error) {
	r := app.ImportRequest{Contests: c.Request.PostForm["contest"], Apply: c.Request.PostFormValue("apply") == "true"}
	var err error
	if r.File, err = FormFile(c.Request, "file"); r.File == nil && err == nil {
		r.File, _ = base64.StdEncoding.DecodeString(c.Request.PostFormValue("kept")) // what is damaged has no header
	}
	if err != nil {
		return nil, r, err
	} else if len(r.File) > maxRoster {
		return nil, r, app.Refuse(app.TooLarge, "request_too_large", "Limit", unit.Bytes(maxRoster))
	}
	Allow(c, transferTime) // passwords that the file gives are slow to hash
	rows, err := a.Import(c.Request.Context(), caller, r)
	return rows, r, err
}

// maxRoster fits in a request as base64.
const maxRoster = 2 << 20
