package app

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// cost is stored with each hash, so it can be raised without locking anyone out.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

const costFormat = "m=%d,t=%d,p=%d"

// currentCost is OWASP's recommended minimum for argon2id, which lets a hall sign in within a minute.
var currentCost = cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}

// generatedCost is for NewPassword's, whose randomness does the protecting. Thousands take seconds.
var generatedCost = cost{memoryKiB: 2 << 10, passes: 1, lanes: 1}

func isGenerated(hash string) bool {
	return strings.Contains(hash, fmt.Sprintf("$"+costFormat+"$", generatedCost.memoryKiB, generatedCost.passes, generatedCost.lanes))
}

func (a *App) deriveKey(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case a.hashing <- struct{}{}:
		defer func() { <-a.hashing }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// A Chinese input method may type full-width letters and digits; they are the same password.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, 32), nil
}

func (a *App) hashPassword(ctx context.Context, password string, c cost) (string, error) {
	salt := []byte(rand.Text())
	key, err := a.deriveKey(ctx, password, salt, c)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.memoryKiB, c.passes, c.lanes, encode(salt), encode(key)), err
}

func (a *App) passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return false, errors.New("a stored password hash is not argon2id")
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	got, err := a.deriveKey(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare(got, want) == 1, err
}
