// Package accounts makes and changes accounts, and recognises their holders.
package accounts

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"

	"quarry/internal/site/access"
	"quarry/internal/site/audit"
	"quarry/internal/site/contests"
	"quarry/internal/site/limits"
	"quarry/internal/site/password"
	"quarry/internal/site/refusal"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	Store    *store.Store
	Hasher   *password.Hasher
	Limiter  *limits.Limiter
	Audit    *audit.Log
	Secrets  *secrets.Service
	Contests *contests.Service // in which an import enters people
}

// FirstAdmin is the account that a new site starts with.
const FirstAdmin = "admin"

// maxUsername is in characters.
const maxUsername = 32

var usernamePattern = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN_.-]*$`)

func checkUsername(username string) error {
	if !usernamePattern.MatchString(username) || utf8.RuneCountInString(username) > maxUsername {
		return refusal.Invalid("bad_username", "Min", 1, "Max", maxUsername)
	}
	return nil
}

// Register creates a contestant's account.
func (s *Service) Register(ctx context.Context, actor access.Actor, username, secret string) (store.User, error) {
	open, err := s.Store.RegistrationOpen(ctx)
	if err != nil {
		return store.User{}, err
	}
	if err := actor.CheckRegister(open); err != nil {
		return store.User{}, err
	}
	username = access.CleanUsername(username)
	if err := checkUsername(username); err != nil {
		return store.User{}, err
	}
	if err := password.Check(secret); err != nil {
		return store.User{}, err
	}
	if err := s.Limiter.Register(ctx); err != nil {
		return store.User{}, err
	}
	user, err := s.create(ctx, store.User{Username: username, Role: access.Contestant}, secret, password.ChosenCost)
	if errors.Is(err, store.ErrExists) {
		return store.User{}, refusal.Conflict("username_taken", "Name", username)
	}
	return user, err
}

// CreateFirstAdmin does nothing if that account exists. Given no password it makes one up and
// returns it, which is the only time that it can be known.
func (s *Service) CreateFirstAdmin(ctx context.Context, secret string) (generated string, err error) {
	cost := password.ChosenCost
	if secret == "" {
		generated = password.NewLong()
		secret = generated
		cost = password.GeneratedCost
	}
	_, err = s.create(ctx, store.User{Username: FirstAdmin, Role: access.Admin}, secret, cost)
	if errors.Is(err, store.ErrExists) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return generated, nil
}

func (s *Service) create(ctx context.Context, user store.User, secret string, cost password.Cost) (store.User, error) {
	hash, err := s.Hasher.Hash(ctx, secret, cost)
	if err != nil {
		return store.User{}, err
	}
	return s.Store.CreateUser(ctx, user, hash)
}

// Own is the actor's account.
func (s *Service) Own(ctx context.Context, actor access.Actor) (store.Account, error) {
	if err := actor.RequireSignIn(); err != nil {
		return store.Account{}, err
	}
	login, err := s.Store.Login(ctx, actor.Username)
	return login.Account, err
}

// Prove refuses an actor who is signed in, but does not know their password.
func (s *Service) Prove(ctx context.Context, actor access.Actor, secret string) (store.Login, error) {
	if err := actor.RequireSignIn(); err != nil {
		return store.Login{}, err
	}
	login, err := s.Store.Login(ctx, actor.Username)
	if err != nil {
		return store.Login{}, err
	}
	if err := s.Limiter.Guess(ctx, access.UsernameKey(actor.Username)); err != nil {
		return store.Login{}, err
	}
	matches, err := s.Hasher.Matches(ctx, secret, login.PasswordHash)
	if err != nil {
		return store.Login{}, err
	}
	if !matches {
		return store.Login{}, refusal.Forbidden("wrong_password")
	}
	return login, nil
}

// ChangePassword revokes all of the actor's tokens and sessions.
func (s *Service) ChangePassword(ctx context.Context, actor access.Actor, old, secret string) error {
	if err := actor.RequireSignIn(); err != nil {
		return err
	}
	if err := password.Check(secret); err != nil {
		return err
	}
	if _, err := s.Prove(ctx, actor, old); err != nil {
		return err
	}
	hash, err := s.Hasher.Hash(ctx, secret, password.ChosenCost)
	if err != nil {
		return err
	}
	_, err = s.Store.ChangeAccount(ctx, actor.Username, store.AccountChange{PasswordHash: &hash})
	return err
}

// RegistrationOpen reports whether strangers may make accounts.
func (s *Service) RegistrationOpen(ctx context.Context) (bool, error) {
	return s.Store.RegistrationOpen(ctx)
}

// SetRegistrationOpen is for admins.
func (s *Service) SetRegistrationOpen(ctx context.Context, actor access.Actor, open bool) error {
	if err := actor.RequireAdmin(); err != nil {
		return err
	}
	if err := s.Store.SetRegistrationOpen(ctx, open); err != nil {
		return err
	}
	s.Audit.Record(ctx, actor, "registration", fmt.Sprint("open=", open), "")
	return nil
}
