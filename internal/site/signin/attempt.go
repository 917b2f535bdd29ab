package signin

import (
	"encoding/base64"
	"encoding/json"
	"time"

	"quarry/internal/site/openid"
	"quarry/internal/site/refusal"
	"quarry/internal/site/seal"
)

const (
	attemptLifetime = 30 * time.Minute
	// maxNext is in bytes. It keeps the address of the provider's page within what servers take.
	maxNext = 800
)

// attempt is a visit to the provider. It travels there and back as the parameter state, sealed, so a stranger who
// begins many stores nothing, and each tab has its own.
type attempt struct {
	openid.Proof
	Next    string `json:"p,omitempty"`
	Linking bool   `json:"l,omitempty"`
	Expires int64  `json:"e"`
}

// attemptKey needs the browser's session, so that no other browser can finish an attempt. It also needs the client's
// secret, so that the browser cannot make one up that says its password was checked.
func attemptKey(clientSecret, session string) seal.Key {
	return seal.Derive(clientSecret, "attempt "+session)
}

func (a attempt) state(key seal.Key) string {
	plain, _ := json.Marshal(a) // it is plain data
	return base64.RawURLEncoding.EncodeToString(key.Seal(plain))
}

var errStaleAttempt = refusal.Forbidden("stale_attempt")

func openAttempt(key seal.Key, state string, now time.Time) (attempt, error) {
	sealed, err := base64.RawURLEncoding.DecodeString(state)
	if err != nil {
		return attempt{}, errStaleAttempt
	}
	plain, err := key.Open(sealed)
	if err != nil {
		return attempt{}, errStaleAttempt
	}
	var a attempt
	if err := json.Unmarshal(plain, &a); err != nil || now.Unix() > a.Expires {
		return attempt{}, errStaleAttempt
	}
	return a, nil
}
