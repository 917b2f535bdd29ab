package app

import (
	"context"
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"quarry/internal/store"
	"quarry/internal/textenc"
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

// Register creates a contestant's account.
func (a *App) Register(ctx context.Context, username, password string) (store.User, error) {
	username = cleanUsername(username)
	if !usernamePattern.MatchString(username) || utf8.RuneCountInString(username) > maxUsername {
		return store.User{}, Refuse(Invalid, "bad_username", "Min", minUsername, "Max", maxUsername)
	}
	if n := utf8.RuneCountInString(password); n < minPassword || n > maxPassword {
		return store.User{}, Refuse(Invalid, "bad_password", "Min", minPassword, "Max", maxPassword)
	}
	user, err := a.createUser(ctx, username, password, store.Contestant)
	if errors.Is(err, store.ErrExists) {
		err = Refuse(Conflict, "username_taken", "Name", username)
	}
	return user, err
}

func (a *App) createUser(ctx context.Context, username, password string, role store.Role) (store.User, error) {
	hash, err := a.hashPassword(ctx, password)
	if err != nil {
		return store.User{}, err
	}
	return a.store.CreateUser(ctx, usernameKey(username), store.Login{User: store.User{Username: username, Role: role}, Password: hash})
}

// CreateFirstAdmin does nothing if that account exists. Given no password it makes one up and
// returns it, which is the only time that it can be known.
func (a *App) CreateFirstAdmin(ctx context.Context, password string) (generated string, err error) {
	if password == "" {
		generated = strings.ToLower(rand.Text()[:20])
		password = generated
	}
	if _, err = a.createUser(ctx, FirstAdmin, password, store.Admin); errors.Is(err, store.ErrExists) {
		return "", nil
	}
	return generated, err
}

// SetRole is for admins.
func (a *App) SetRole(ctx context.Context, caller Caller, username string, role store.Role) (store.User, error) {
	if caller.Role != store.Admin {
		return store.User{}, Refuse(Forbidden, "admins_only")
	}
	if !slices.Contains([]store.Role{store.Contestant, store.Setter, store.Admin}, role) {
		return store.User{}, Refuse(Invalid, "bad_role")
	}
	user, err := a.store.SetRole(ctx, usernameKey(username), role)
	if errors.Is(err, store.ErrLastAdmin) {
		return user, Refuse(Conflict, "last_admin")
	}
	return user, orNotFound(err, "no_user")
}
