// Package refusal is how the site says no: an error with a stable code, worded in its reader's language.
// Any other error is a failure of ours.
package refusal

import (
	"errors"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

// Kind is the sort of refusal, from which the HTTP layer chooses a status.
type Kind int

// The kinds.
const (
	KindMalformed Kind = iota + 1
	KindInvalid
	KindUnauthenticated
	KindForbidden
	KindNotFound
	KindWrongMethod
	KindConflict
	KindTooLarge
	KindTooMany
	KindUnavailable
	KindInternal
)

// Error is a refusal that its reader can act on.
type Error struct {
	Kind Kind
	Code string // names the message in the catalogs, after "error."
	// RetryAfter is in seconds, or 0 if that is not known.
	RetryAfter int
	pairs      []any
	about      string // names one of the several things in a request, or is ""
}

// New makes one. The pairs of a name and a value fill in its message. A value that is an
// i18n.Message is worded in the reader's language too.
func New(kind Kind, code string, pairs ...any) *Error {
	return &Error{Kind: kind, Code: code, pairs: pairs}
}

// Malformed refuses a request that cannot be read.
func Malformed(code string, pairs ...any) *Error { return New(KindMalformed, code, pairs...) }

// Invalid refuses a value.
func Invalid(code string, pairs ...any) *Error { return New(KindInvalid, code, pairs...) }

// Unauthenticated asks for a sign-in.
func Unauthenticated(code string, pairs ...any) *Error {
	return New(KindUnauthenticated, code, pairs...)
}

// Forbidden refuses someone who may know that the thing exists.
func Forbidden(code string, pairs ...any) *Error { return New(KindForbidden, code, pairs...) }

// NotFound is for what does not exist, and for what its reader may not know of.
func NotFound(code string, pairs ...any) *Error { return New(KindNotFound, code, pairs...) }

// Conflict refuses what the state of things does not allow.
func Conflict(code string, pairs ...any) *Error { return New(KindConflict, code, pairs...) }

// TooLarge refuses what passes a limit of size.
func TooLarge(code string, pairs ...any) *Error { return New(KindTooLarge, code, pairs...) }

// TooMany refuses what may be tried again later.
func TooMany(code string, pairs ...any) *Error { return New(KindTooMany, code, pairs...) }

// Unavailable says that the site cannot answer for now.
func Unavailable(code string, pairs ...any) *Error { return New(KindUnavailable, code, pairs...) }

// In is the message in a locale.
func (e *Error) In(locale i18n.Locale) string {
	reason := locale.Say("error."+e.Code, e.pairs...)
	if e.about == "" {
		return reason
	}
	return locale.Say("error.about", "Name", e.about, "Reason", reason)
}

// About is the same refusal, of one of the several things in a request.
func (e *Error) About(name string) *Error {
	narrowed := *e
	narrowed.about = name
	return &narrowed
}

func (e *Error) Error() string { return e.In(i18n.English) }

// Is reports whether an error is a refusal of some kind.
func Is(err error, kind Kind) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Kind == kind
}

// Quote makes a user's text fit to repeat in a message.
func Quote(text string) string {
	const longest = 64
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	return `"` + textenc.Printable(text) + `"`
}
