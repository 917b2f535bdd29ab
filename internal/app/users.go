package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

// Lengths, in characters.
const (
	minUsername, maxUsername = 1, 32
	minPassword, maxPassword = 8, 256
)

// FirstAdmin is the account that a new site starts with.
const FirstAdmin = "admin"

var usernamePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_.-]*$`)

func cleanUsername(username string) string {
	return norm.NFKC.String(strings.TrimSpace(textenc.Printable(username)))
}

// usernameKey is the same for names that differ only in case or width.
func usernameKey(username string) string { return cases.Fold().String(cleanUsername(username)) }

func checkUsername(username string) error {
	if !usernamePattern.MatchString(username) || utf8.RuneCountInString(username) > maxUsername {
		return Refuse(Invalid, "bad_username", "Min", minUsername, "Max", maxUsername)
	}
	return nil
}

func checkPassword(password string) error {
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return Refuse(Invalid, "bad_password", "Min", minPassword, "Max", maxPassword)
	}
	return nil
}

// Register creates a contestant's account. While registration is closed, only an admin may.
func (a *App) Register(ctx context.Context, caller Caller, username, password string) (store.User, error) {
	username = cleanUsername(username)
	open, err := a.store.RegistrationOpen(ctx)
	if err == nil && !open && !caller.IsAdmin() {
		err = Refuse(Forbidden, "registration_closed")
	}
	if err := cmp.Or(err, checkUsername(username), checkPassword(password)); err != nil {
		return store.User{}, err
	}
	if err := a.limit(ctx, registrations, "register", ctx.Value(addressKey{})); err != nil {
		return store.User{}, err
	}
	user, err := a.createUser(ctx, username, password, store.Contestant, currentCost)
	if errors.Is(err, store.ErrExists) {
		err = Refuse(Conflict, "username_taken", "Name", username)
	}
	return user, err
}

func (a *App) createUser(ctx context.Context, username, password string, role store.Role, c cost) (store.User, error) {
	hash, err := a.hashPassword(ctx, password, c)
	if err != nil {
		return store.User{}, err
	}
	return a.store.CreateUser(ctx, usernameKey(username), store.User{Username: username, Role: role}, hash)
}

// ChangePassword revokes all of the caller's tokens and sessions.
func (a *App) ChangePassword(ctx context.Context, caller Caller, old, password string) error {
	if err := cmp.Or(caller.require(), checkPassword(password)); err != nil {
		return err
	}
	login, err := a.store.Login(ctx, usernameKey(caller.Username))
	if err == nil {
		err = a.limitGuesses(ctx, caller.Username)
	}
	if err != nil {
		return err
	}
	if matches, err := a.passwordMatches(ctx, old, login.Password); !matches {
		return cmp.Or[error](err, Refuse(Forbidden, "wrong_password"))
	}
	hash, err := a.hashPassword(ctx, password, currentCost)
	if err == nil {
		_, err = a.store.ChangeAccount(ctx, usernameKey(caller.Username), store.AccountChange{Password: &hash})
	}
	return err
}

// CreateFirstAdmin does nothing if that account exists. Given no password it makes one up and
// returns it, which is the only time that it can be known.
func (a *App) CreateFirstAdmin(ctx context.Context, password string) (generated string, err error) {
	c := currentCost
	if password == "" {
		generated = strings.ToLower(rand.Text()[:20])
		password, c = generated, generatedCost
	}
	if _, err = a.createUser(ctx, FirstAdmin, password, store.Admin, c); errors.Is(err, store.ErrExists) {
		return "", nil
	}
	return generated, err
}
