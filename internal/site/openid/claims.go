package openid

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/oauth2"
)

// maxText is in characters. It is the standard's limit on a subject.
const maxText = 255

// Person is someone who has signed in at the provider.
type Person struct {
	Subject string
	Claims  Claims // of the ID token
	token   *oauth2.Token
}

// Claims are what the provider says of a person.
type Claims map[string]json.RawMessage

var wholeNumber = regexp.MustCompile(`^[0-9]+$`)

// Text is a claim that is one line of text, a whole number with every digit as it was sent, or a list of just one
// of those. It is "" for any other.
func (c Claims) Text(name string) string {
	value := c[name]
	var list []json.RawMessage
	if json.Unmarshal(value, &list) == nil && len(list) == 1 {
		value = list[0]
	}
	var text string
	if wholeNumber.Match(value) {
		text = string(value)
	} else if json.Unmarshal(value, &text) != nil {
		return ""
	}
	if !isLine(text) {
		return ""
	}
	return text
}

// EmailVerified takes the word true too, as some providers send it.
func (c Claims) EmailVerified() bool {
	verified := string(c["email_verified"])
	return verified == `true` || verified == `"true"`
}

// has is false of an email that comes with no word on whether it is verified.
func (c Claims) has(name string) bool {
	return c.Text(name) != "" && (name != "email" || c["email_verified"] != nil)
}

func isLine(text string) bool {
	return text != "" && utf8.RuneCountInString(text) <= maxText && !strings.ContainsFunc(text, unicode.IsControl)
}
