// Package seal encrypts what the site stores for a short time and must not be able to read by itself. The key
// comes from a secret that only a client has, so the database alone opens nothing.
package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
)

// Key is for AES-256.
type Key [sha256.Size]byte

// Derive gives each purpose a key of its own. The secret must be random, as a token is and a password is not.
func Derive(secret, purpose string) Key {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(purpose))
	return Key(mac.Sum(nil))
}

func (k Key) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k[:])                // the key has a valid length
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and the block is AES
	return aead
}

// Seal encrypts.
func (k Key) Seal(plain []byte) []byte { return k.cipher().Seal(nil, nil, plain, nil) }

// Open fails for what another key sealed, and for what has been changed.
func (k Key) Open(sealed []byte) ([]byte, error) { return k.cipher().Open(nil, nil, sealed, nil) }
