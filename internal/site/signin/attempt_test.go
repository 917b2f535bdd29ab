package signin

import (
	"errors"
	"testing"
	"time"

	"quarry/internal/site/openid"
	"quarry/internal/site/seal"
)

func TestAnAttemptOpensOnlyInTimeAndWithBothSecrets(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	key := attemptKey("client", "session")
	want := attempt{Proof: openid.NewProof(), Next: "/lists", Linking: true, Expires: now.Unix()}
	state := want.state(key)
	if got, err := openAttempt(key, state, now); err != nil || got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	if _, err := openAttempt(key, state, now.Add(time.Second)); !errors.Is(err, errStaleAttempt) {
		t.Errorf("a second late: got %v", err)
	}
	for _, other := range []seal.Key{attemptKey("client", "other"), attemptKey("", "session")} {
		if _, err := openAttempt(key, want.state(other), now); !errors.Is(err, errStaleAttempt) {
			t.Errorf("with another key: got %v", err)
		}
	}
}
