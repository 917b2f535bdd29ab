package pages

import (
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	// confirmationCookie carries what a form did to the page that it leads to, which shows it once.
	confirmationCookie   = "quarry_done"
	confirmationLifetime = time.Minute
	// maxConfirmation is in characters. Escaped, that many still fit in a cookie.
	maxConfirmation = 300
	// refreshHeader is sent by a script that keeps an open page fresh, and so must not use a confirmation up.
	refreshHeader = "Quarry-Refresh"
)

// confirm says what a form has done, at the top of the page that it shows or redirects to. It takes a message
// and its blanks, as Say does.
func (v *visit) confirm(id string, pairs ...any) {
	v.confirmations = append(v.confirmations, v.locale.Say(id, pairs...))
}

// passConfirmationOn is for a redirect.
func (v *visit) passConfirmationOn() {
	if len(v.confirmations) == 0 {
		return
	}
	text := []rune(strings.Join(v.confirmations, " "))
	if len(text) > maxConfirmation {
		text = append(text[:maxConfirmation], '…')
	}
	v.setCookie(confirmationCookie, url.QueryEscape(string(text)), confirmationLifetime)
}

// takeConfirmation is "" if there is none for this page.
func (v *visit) takeConfirmation() string {
	passedOn := v.cookie(confirmationCookie)
	if passedOn == "" || v.Request.Method != http.MethodGet || v.GetHeader(refreshHeader) != "" {
		return strings.Join(v.confirmations, " ")
	}
	v.setCookie(confirmationCookie, "", -time.Second)
	return strings.ToValidUTF8(passedOn, "")
}
