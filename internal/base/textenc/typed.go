package textenc

import "golang.org/x/text/unicode/norm"

// maxTyped is in bytes, and is more than any name, password, code or search may have.
const maxTyped = 4096

// NormalTyped gives one form to the ways of typing a short value, such as in full width: NFKC. A text that is too
// long to be such a value stays as it is, since normalising is slow, and can make it eleven times as long.
func NormalTyped(text string) string {
	if len(text) > maxTyped {
		return text
	}
	return norm.NFKC.String(text)
}
