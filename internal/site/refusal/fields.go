package refusal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

// maxLine is in characters.
const maxLine = 200

// CheckSlug refuses what cannot name a problem or a contest.
func CheckSlug(slug string) error {
	if !problem.IsSlug(slug) {
		return Invalid("bad_slug")
	}
	return nil
}

// CheckRange refuses a number that is negative or too large.
func CheckRange(field string, value, most int) error {
	if value < 0 || value > most {
		return Invalid("bad_number", "Name", field, "Max", most)
	}
	return nil
}

// CheckLine refuses a name that cannot be shown on one line.
func CheckLine(field, text string) error {
	isPlain := text == textenc.Printable(text) && !strings.ContainsFunc(text, unicode.IsControl)
	if !isPlain || utf8.RuneCountInString(text) > maxLine {
		return Invalid("bad_text", "Name", field, "Max", maxLine)
	}
	return nil
}

// CleanText trims what someone has typed, which may have several lines. It refuses it if it is empty, or has more
// than so many characters.
func CleanText(field, text string, most int) (string, error) {
	text = strings.TrimSpace(textenc.Printable(strings.ReplaceAll(text, "\r\n", "\n")))
	if text == "" {
		return "", MissingField(field)
	}
	if utf8.RuneCountInString(text) > most {
		return "", Invalid("bad_text", "Name", field, "Max", most)
	}
	return text, nil
}

// MissingField refuses a request that lacks one.
func MissingField(field string) *Error { return Invalid("missing_field", "Name", field) }

// BadChoice refuses a value that is none of those that a field takes.
func BadChoice(field string, choices ...string) *Error {
	return Invalid("bad_choice", "Name", field, "Choices", strings.Join(choices, ", "))
}
