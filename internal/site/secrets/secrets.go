// Package secrets keeps passwords and tokens that have just been made, so that their maker can fetch them again
// for a short time.
//
// They are sealed with a key that comes from the session or the API token that they were made with. The database
// has only a hash of that, so nobody else can read them, not even the same user from another browser.
package secrets

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"quarry/internal/base/sheet"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/refusal"
	"quarry/internal/site/seal"
	"quarry/internal/store"
)

const (
	// Lifetime is how long one can be fetched.
	Lifetime = 30 * time.Minute
	// maxKept is per session or token. One more drops the oldest.
	maxKept = 100
)

// The kinds of secret, each with what its subject is.
const (
	ImportedPasswords = "import" // how many
	ResetPassword     = "reset"  // the username
	IssuedToken       = "token"  // its ID
)

// Content is a token, or some accounts with their passwords.
type Content struct {
	Token  string
	Logins []Login
}

// Login is what is handed to the holder of an account.
type Login struct {
	Username      string
	Password      string
	Name          string
	School        string
	StudentNumber string
	Class         string // the title of the first that the import put them in, or ""
	// These are "" unless an import of teams made the account.
	Team string
	Seat string
}

// Passwords is a table of the logins.
func (c Content) Passwords() sheet.Table {
	table := sheet.Table{{"username", "password", "name", "school", "student_number"}}
	hasTeams := len(c.Logins) > 0 && c.Logins[0].Team != ""
	if hasTeams {
		table[0] = append(table[0], "team", "seat")
	}
	hasClasses := len(c.Logins) > 0 && c.Logins[0].Class != ""
	if hasClasses {
		table[0] = append(table[0], "class")
	}
	for _, login := range c.Logins {
		row := []any{login.Username, login.Password, login.Name, login.School, login.StudentNumber}
		if hasTeams {
			row = append(row, login.Team, login.Seat)
		}
		if hasClasses {
			row = append(row, login.Class)
		}
		table = append(table, row)
	}
	return table
}

// Secret is one that has been opened. Its ID is 0 if it could not be kept.
type Secret struct {
	store.Secret
	Content
}

type credentialKey struct{}

// WithCredential notes the session or the API token that a request came with.
func WithCredential(ctx context.Context, credential string) context.Context {
	return context.WithValue(ctx, credentialKey{}, credential)
}

func keyOf(ctx context.Context) (key seal.Key, exists bool) {
	credential, _ := ctx.Value(credentialKey{}).(string)
	return seal.Derive(credential, "secrets"), credential != ""
}

// KeyFor is for something else that only the request's credential is to open.
func KeyFor(ctx context.Context, purpose string) seal.Key {
	credential, _ := ctx.Value(credentialKey{}).(string)
	return seal.Derive(credential, purpose)
}

// Seal is for a caller that stores a secret itself, together with what it is the key to.
func Seal(ctx context.Context, kind, subject string, content Content, lifetime time.Duration) store.NewSecret {
	key, _ := keyOf(ctx)
	plain, _ := json.Marshal(content) // it is plain data
	return store.NewSecret{Kind: kind, Subject: subject, Sealed: key.Seal(plain), Lifetime: lifetime, Keep: maxKept}
}

// Service is safe for concurrent use.
type Service struct {
	Store *store.Store
}

// Keep returns no error, since what has been made must still be shown this once.
func (s *Service) Keep(ctx context.Context, actor access.Actor, kind, subject string, content Content) Secret {
	secret := Secret{Secret: store.Secret{Kind: kind, Subject: subject}, Content: content}
	if _, hasKey := keyOf(ctx); !hasKey {
		return secret
	}
	stored, err := s.Store.AddSecret(context.WithoutCancel(ctx), actor, Seal(ctx, kind, subject, content, Lifetime))
	if err != nil {
		slog.ErrorContext(ctx, "a secret was not kept", "kind", kind, "error", err)
		return secret
	}
	secret.Secret = stored
	return secret
}

// Forget is for a secret that no longer works. If it fails, the secret expires all the same.
func (s *Service) Forget(ctx context.Context, kind, subject string) {
	if err := s.Store.DeleteSecrets(context.WithoutCancel(ctx), kind, subject); err != nil {
		slog.WarnContext(ctx, "a spent secret was not removed", "kind", kind, "error", err)
	}
}

// List has those that the actor can still fetch, newest first. A change of their role ends that.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]store.Secret, error) {
	if err := actor.RequireSignIn(); err != nil {
		return nil, err
	}
	return s.Store.Secrets(ctx, actor)
}

// Get opens one of them.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Secret, error) {
	if err := actor.RequireSignIn(); err != nil {
		return Secret{}, err
	}
	stored, err := s.Store.SealedSecret(ctx, actor, id)
	if errors.Is(err, store.ErrNotFound) {
		return Secret{}, refusal.NotFound("no_secret", "Minutes", Lifetime.Minutes())
	}
	if err != nil {
		return Secret{}, err
	}
	key, _ := keyOf(ctx)
	plain, err := key.Open(stored.Sealed)
	if err != nil {
		return Secret{}, err
	}
	secret := Secret{Secret: stored.Secret}
	if err := json.Unmarshal(plain, &secret.Content); err != nil {
		return Secret{}, err
	}
	return secret, nil
}

// PasswordsFile has the logins of one. The extension is xlsx or else csv.
func (s *Service) PasswordsFile(
	ctx context.Context, actor access.Actor, id int64, extension string,
) (download.File, error) {
	secret, err := s.Get(ctx, actor, id)
	if err != nil {
		return download.File{}, err
	}
	if len(secret.Logins) == 0 {
		return download.File{}, refusal.NotFound("no_page")
	}
	return download.Spreadsheet("passwords", extension, secret.Passwords().Rows), nil
}

// ForgetExpired removes those that can no longer be fetched.
func (s *Service) ForgetExpired(ctx context.Context) error { return s.Store.DeleteExpiredSecrets(ctx) }
