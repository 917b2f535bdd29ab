package access

import (
	"strings"

	"golang.org/x/text/cases"

	"quarry/internal/base/textenc"
)

// CleanUsername is a username as it is stored, however it was typed.
func CleanUsername(username string) string {
	return textenc.NormalTyped(strings.TrimSpace(textenc.Printable(username)))
}

// UsernameKey is the same for two names that are one person's: those that differ only in case or width.
func UsernameKey(username string) string {
	return cases.Fold().String(CleanUsername(username))
}
