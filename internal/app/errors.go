package app

import (
	"errors"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

// Kind is the sort of refusal, from which the HTTP layer chooses a status.
type Kind int

// The kinds.
const (
	Malformed Kind = iota + 1
	Invalid
	Unauthenticated
	Forbidden
	NotFound
	WrongMethod
	Conflict
	TooLarge
	TooMany
	Unavailable
	Internal
)

// Error is a refusal that its reader can act on.
type Error struct {
	Kind Kind
	Code string // names the message, and is stable
	// RetryAfter is in seconds, or 0 if that is not known.
	RetryAfter int
	args       []any
}

// Refuse makes an Error. The pairs of a name and a value fill in its message.
func Refuse(kind Kind, code string, pairs ...any) *Error {
	return &Error{Kind: kind, Code: code, args: pairs}
}

// In is the message in a locale.
func (e *Error) In(locale i18n.Locale) string {
	return locale.Say("error."+e.Code, e.args...)
}

func (e *Error) Error() string { return e.In(i18n.English) }

// Explain turns any error into one that may be shown.
func Explain(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	if store.Unavailable(err) {
		return Refuse(Unavailable, "unavailable")
	}
	return Refuse(Internal, "internal")
}

// orNotFound replaces the store's ErrNotFound with a refusal.
func orNotFound(err error, code string, pairs ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return Refuse(NotFound, code, pairs...)
	}
	return err
}

// quote makes a user's text fit to repeat in a message.
func quote(text string) string {
	if len(text) > 64 {
		text = text[:64] + "…"
	}
	return `"` + textenc.Printable(text) + `"`
}
