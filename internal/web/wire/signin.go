package wire

import "time"

// WaysIn are an account's, other than its password.
type WaysIn struct {
	Email string    `json:"email" doc:"To which a link that resets the password is sent. Empty if there is none."`
	Link  *Identity `json:"link,omitempty" doc:"If the account is linked to the site's OpenID Connect provider."`
}

// Identity is who someone is at a provider.
type Identity struct {
	Issuer   string    `json:"issuer"`
	Subject  string    `json:"subject"`
	Label    string    `json:"label" doc:"What the provider called them when they were linked."`
	LinkedAt time.Time `json:"linked_at"`
}

// PasswordProof shows that the caller has more than a token.
type PasswordProof struct {
	Password string `json:"password"`
}

// AddressChange asks for another mail address.
type AddressChange struct {
	Email    string `json:"email" doc:"It is sent a link, and counts once that is confirmed. An empty one removes the address at once."`
	Password string `json:"password"`
}

// AddressConfirmation shows that a mail arrived.
type AddressConfirmation struct {
	Token string `json:"token" doc:"From the link in the mail."`
}

// ResetRequest asks for a link that resets a password.
type ResetRequest struct {
	Account string `json:"account" doc:"A username or a mail address. The answer is the same whether or not an account has it."`
}

// Reset sets a lost password.
type Reset struct {
	Token    string `json:"token" doc:"From the link in the mail."`
	Password string `json:"password" doc:"8 to 256 characters."`
}
