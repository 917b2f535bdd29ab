package appearance

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"quarry/internal/site/refusal"
)

// Lengths, in characters.
const (
	MaxName    = 60
	MaxNotice  = 2000
	MaxContact = 500
)

// Texts are plain, and "" if they have not been given.
type Texts struct {
	Name    string `json:"site_name"`
	Notice  string `json:"notice"`  // on the home page
	Contact string `json:"contact"` // says whom to ask about an account
}

func cleanTexts(change Change) (Change, error) {
	change.Name = trim(change.Name)
	change.Notice = trim(change.Notice)
	change.Contact = trim(change.Contact)
	switch {
	case !fits(change.Name, MaxName, ""):
		return Change{}, refusal.Invalid("bad_text", "Name", "name", "Max", MaxName)
	case !fits(change.Notice, MaxNotice, "\n\t"):
		return Change{}, refusal.Invalid("bad_paragraph", "Name", "notice", "Max", MaxNotice)
	case !fits(change.Contact, MaxContact, "\n\t"):
		return Change{}, refusal.Invalid("bad_paragraph", "Name", "contact", "Max", MaxContact)
	default:
		return change, nil
	}
}

// Clean is a text as it is stored, however a browser sent its lines.
func Clean(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")) }

func trim(text *string) *string {
	if text == nil {
		return nil
	}
	return new(Clean(*text))
}

func fits(text *string, most int, allowedControls string) bool {
	if text == nil {
		return true
	}
	isForbidden := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune(allowedControls, r) }
	return utf8.ValidString(*text) && utf8.RuneCountInString(*text) <= most && !strings.ContainsFunc(*text, isForbidden)
}
