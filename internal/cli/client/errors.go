package client

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"quarry/internal/web/wire"
)

// UnreachableError means that no whole answer came. The site may still have acted.
type UnreachableError struct{ Cause error }

func (e *UnreachableError) Error() string { return "no answer: " + e.Cause.Error() }

func (e *UnreachableError) Unwrap() error { return e.Cause }

// ForeignError is an answer that is not the API's, such as a proxy's or another site's.
type ForeignError struct {
	Cause    string
	Location string // of a redirect
}

func (e *ForeignError) Error() string { return "not an answer from Quarry: " + e.Cause }

// errorOf reads an unsuccessful response. If the site itself refused, the error is a *wire.ProblemError.
func errorOf(response *http.Response) error {
	var refusal wire.ProblemError
	err := json.NewDecoder(io.LimitReader(response.Body, maxAnswerBytes)).Decode(&refusal)
	switch {
	case err == nil && refusal.Code != "":
		refusal.Status = response.StatusCode
		return &refusal
	case response.StatusCode >= http.StatusInternalServerError:
		// This is a proxy whose site is away.
		return &UnreachableError{Cause: errors.New(response.Status)}
	default:
		return &ForeignError{Cause: response.Status, Location: response.Header.Get("Location")}
	}
}

// Code is the site's name for the cause of an error, or "" if the site did not give it.
func Code(err error) string {
	if refusal, ok := errors.AsType[*wire.ProblemError](err); ok {
		return refusal.Code
	}
	return ""
}

// MayPass reports whether the same request could succeed in a moment.
func MayPass(err error) bool {
	if refusal, ok := errors.AsType[*wire.ProblemError](err); ok {
		return refusal.Status >= http.StatusInternalServerError
	}
	_, unreachable := errors.AsType[*UnreachableError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return unreachable && !untrusted
}
