package app

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/store"
)

// ResetPassword gives an account a new password, revokes its tokens and sessions, and enables it.
// It asks for no caller: whoever has the database may do anything.
func ResetPassword(ctx context.Context, s *store.Store, username string) (_ store.Account, password string, _ error) {
	a := &App{store: s, hashing: make(chan struct{}, 1)}
	password = NewPassword()
	hash, err := a.hashPassword(ctx, password, currentCost)
	if err != nil {
		return store.Account{}, "", err
	}
	account, err := s.ChangeAccount(ctx, usernameKey(username), store.AccountChange{Password: &hash, Disabled: new(false)})
	if errors.Is(err, store.ErrNotFound) {
		err = fmt.Errorf("there is no user %q\nFix: give the name that they sign in with; the first admin's is %s", username, FirstAdmin)
	}
	return account, password, a.audit(ctx, Caller{User: account.User}, err, "account", account.Username, "password reset with `quarry reset-password`")
}
