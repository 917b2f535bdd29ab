package refusal

import (
	"net/mail"
	"regexp"
)

// MaxEmail is SMTP's limit, in bytes.
const MaxEmail = 254

// asciiWord leaves out the addresses that many servers cannot deliver to.
var asciiWord = regexp.MustCompile(`^[!-~]+$`)

// CheckEmail refuses all but "" and one address, with no name beside it.
func CheckEmail(address string) error {
	if address == "" {
		return nil
	}
	parsed, err := mail.ParseAddress(address)
	if err != nil || parsed.Address != address || len(address) > MaxEmail || !asciiWord.MatchString(address) {
		return Invalid("bad_address", "Text", Quote(address))
	}
	return nil
}
