package client

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net/http"
)

// RefusedError is the site's own account of what it will not do.
type RefusedError struct {
	Status int    `json:"-"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
}

func (e *RefusedError) Error() string { return e.Detail }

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

func refusal(response *http.Response) error {
	refused := &RefusedError{Status: response.StatusCode}
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(refused) == nil && refused.Code != "" {
		return refused
	} else if response.StatusCode >= http.StatusInternalServerError { // a proxy, whose site is away
		return &UnreachableError{errors.New(response.Status)}
	}
	return &ForeignError{Cause: response.Status, Location: response.Header.Get("Location")}
}

// Code is the site's name for the cause of an error, or "" if the site did not give it.
func Code(err error) string {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Code
	}
	return ""
}

// MayPass reports whether the same request could succeed in a moment.
func MayPass(err error) bool {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Status >= http.StatusInternalServerError
	}
	_, unreachable := errors.AsType[*UnreachableError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return unreachable && !untrusted
}
